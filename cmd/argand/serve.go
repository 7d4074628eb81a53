package main

import (
	"fmt"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/argand/argand/cmd/argand/internal/listen"
	"github.com/argand/argand/server"
)

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open the page (the default command)",
		Long: `Serve the page, print its address and open it in a browser. Unless this is a release build, the first run
builds the page into your cache folder, which needs Go. Everything is computed in the browser.
Ctrl-C stops the server.`,
		Example: "  argand serve --addr 127.0.0.1:0 --no-open",
		Args:    arguments(),
	}
	makeServe(cmd)
	return cmd
}

// makeServe makes a command serve the page.
func makeServe(cmd *cobra.Command) {
	address := cmd.Flags().String("addr", "127.0.0.1:8080", "where to listen, as `HOST:PORT`; port 0 is any free one")
	noOpen := cmd.Flags().Bool("no-open", false, "do not open a browser")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// A busy port is found out before the build, and not after it.
		listener, err := listen.On(cmd.Context(), *address)
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
		site, err := siteFiles(cmd)
		if err != nil {
			return err
		}
		handler, err := server.Handler(site)
		if err != nil {
			return err
		}
		url := listen.URL(listener)
		fmt.Fprintln(cmd.OutOrStdout(), url)
		fmt.Fprintln(cmd.ErrOrStderr(), "The page is at that address. Ctrl-C stops the server.")
		if !*noOpen {
			go openBrowser(cmd, url) // some browsers do not return until their window closes
		}
		return listen.Serve(cmd.Context(), listener, handler)
	}
}

func openBrowser(cmd *cobra.Command, url string) {
	browser.Stdout, browser.Stderr = nil, nil
	if err := browser.OpenURL(url); err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "No browser would start, so open the address yourself.")
	}
}
