//go:build !release

package main

import (
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/argand/argand"
	"github.com/argand/argand/server"
)

// siteFiles returns the page's files, which are built from the embedded sources the first time.
func siteFiles(cmd *cobra.Command) (fs.FS, error) {
	return server.Site(cmd.Context(), argand.Sources, cmd.ErrOrStderr())
}
