// Argand shows where complex division schemes fail: in a page, and on the command line.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/argand/argand/internal/files/outfile"
	"github.com/argand/argand/internal/subject/formula"
)

// interrupted is the status that shells give a program ended by Ctrl-C.
const interrupted = 130

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), outfile.Interrupts()...)
	// The first signal cancels the work; with the handler gone, a second ends the program at once.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run runs one command line and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(protectMinusSigns(root, args))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "argand: interrupted")
		return interrupted
	}
	fmt.Fprintln(stderr, "argand:", withFlags(err.Error()))
	if refusal, is := errors.AsType[*formula.Error](err); is && refusal.NeedsReal != nil {
		fmt.Fprintln(stderr, "To declare them real, add --real", strings.Join(refusal.NeedsReal, ","))
	}
	return 1
}
