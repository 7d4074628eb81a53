package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/argand/argand/server"
)

func newSite() *cobra.Command {
	return &cobra.Command{
		Use:   "site DIR",
		Short: "Write the page as static files",
		Long: `Write the page into a folder. Any static host can serve it, under any path and with no special headers.
Browsers give WebGPU only to HTTPS and to localhost; elsewhere the page computes on the CPU.`,
		Example: "  argand site public/argand",
		Args:    arguments("DIR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			site, err := siteFiles(cmd)
			if err != nil {
				return err
			}
			if err := server.Export(site, args[0]); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "Wrote the page to", args[0])
			return nil
		},
	}
}
