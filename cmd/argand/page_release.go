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

// page returns the page's files.
func page(*cobra.Command) (fs.FS, error) { return fs.Sub(finishedSite, "site") }
