package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/argand/argand/lab"
)

// showProgress reports on standard error: by a bar on a terminal, and in a log by a line every ten seconds. Quick work
// shows nothing. The caller calls finish before it prints results.
func showProgress(cmd *cobra.Command, label string) (progress lab.Progress, finish func()) {
	stderr := cmd.ErrOrStderr()
	if !isTerminal(stderr) {
		last := time.Now()
		return func(done, total uint64) {
			if time.Since(last) >= 10*time.Second {
				last = time.Now()
				fmt.Fprintf(stderr, "%s: %d%%\n", label, 100*done/total)
			}
		}, func() {}
	}
	const thousandths = 1000
	start := time.Now()
	bar := progressbar.NewOptions(thousandths, progressbar.OptionSetWriter(stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn is no reason to stop the work.
	return func(done, total uint64) {
		if time.Since(start) >= 300*time.Millisecond {
			_ = bar.Set(int(thousandths * done / total))
		}
	}, func() { _ = bar.Clear() }
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
