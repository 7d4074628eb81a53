// Command peers times the correctly rounded quotient on the CPU beside Go's /, gonum and C, in one run.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/study/timing"
)

type settings struct {
	plan        timing.Plan
	short, long int
}

func main() {
	var s settings
	flag.IntVar(&s.plan.Rounds, "rounds", 15, "turns for each contender")
	flag.IntVar(&s.short, "short", 1<<12, "length of the slices that stay in cache")
	flag.IntVar(&s.long, "long", 1<<22, "length of the slices that do not; each quotient takes 24 or 48 bytes")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, s)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, s settings) error {
	const longest = 1 << 28
	if min(s.short, s.long, s.plan.Rounds) < 1 || max(s.short, s.long) > longest {
		return fmt.Errorf("-rounds must be 1 or more, and -short and -long from 1 to %d", longest)
	}
	cores := runtime.GOMAXPROCS(1)
	defer runtime.GOMAXPROCS(cores)
	fmt.Fprintf(out, "%s on %s/%s, one core of %d. Medians of %d interleaved rounds, ± half the interquartile range.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, cores, s.plan.Rounds)

	c := map[string]*cLoops{}
	for _, build := range []struct {
		name  string
		flags []string
	}{{cName, nil}, {cNaiveName, []string{"-fcx-limited-range"}}} {
		loops, err := compileC(ctx, build.flags...)
		if err != nil {
			fmt.Fprintf(out, "%s is left out: %v\n", build.name, err)
			continue
		}
		c[build.name] = loops
		fmt.Fprintln(out, loops.compiler)
	}

	if err := (race[complex64]{s, out, fp.F32, contenders64(c)}).run(ctx, cores); err != nil {
		return err
	}
	return race[complex128]{s, out, fp.F64, contenders128(c)}.run(ctx, cores)
}
