//go:build release

package main

import (
	"embed"
	"io/fs"

	"github.com/spf13/cobra"
)

// scripts/release writes this folder, so that a release needs no Go toolchain.
//
//go:embed site
var finishedSite embed.FS

// siteFiles returns the page's files.
func siteFiles(*cobra.Command) (fs.FS, error) { return fs.Sub(finishedSite, "site") }
