//go:build unix

// Command scale runs each study of the command line at one size and at ten times that, and compares their time and memory.
//
//	go run ./benchmarks/scale [-device gpu] ./argand
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/argand/argand/internal/study/timing"
)

type settings struct {
	argand, device string
	rounds         int
	factor         float64
}

func main() {
	var s settings
	flag.StringVar(&s.device, "device", "cpu", "cpu or gpu")
	flag.IntVar(&s.rounds, "rounds", 5, "runs at each size")
	flag.Float64Var(&s.factor, "factor", 1, "multiplies every size, up to 1")
	flag.Parse()
	s.argand = flag.Arg(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, s)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "scale:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, s settings) error {
	if s.argand == "" || s.rounds < 1 || !(s.factor >= 0.001 && s.factor <= 1) {
		return errors.New("name the argand command to run; -rounds must be 1 or more, and -factor from 0.001 to 1")
	}
	folder, err := os.MkdirTemp("", "argand-scale")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	fmt.Fprintln(out, "| study | size | seconds | ten times that takes | peak MB | and then |\n|---|--:|--:|--:|--:|--:|")
	for _, study := range studies {
		size := int(s.factor * float64(study.size))
		var small, large usage
		for range s.rounds {
			if err := errors.Join(small.add(ctx, s, study, folder, size), large.add(ctx, s, study, folder, 10*size)); err != nil {
				return err
			}
		}
		ratios := make([]float64, s.rounds)
		for round := range ratios {
			ratios[round] = large.seconds[round] / small.seconds[round]
		}
		ratio := timing.Summarize(ratios)
		fmt.Fprintf(out, "| `%s` | %d %s | %.2f | %.1f× ±%.0f%% | %.0f | %.0f |\n", study.name, size, study.unit,
			timing.Summarize(small.seconds).Median, ratio.Median, 100*ratio.Spread(),
			timing.Summarize(small.megabytes).Median, timing.Summarize(large.megabytes).Median)
	}
	return nil
}

// A usage has the time and the peak resident memory of each run.
type usage struct{ seconds, megabytes []float64 }

func (u *usage) add(ctx context.Context, s settings, study study, folder string, size int) error {
	arguments, err := study.arguments(folder, size)
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, s.argand, slices.Concat(strings.Fields(study.name), []string{"--device", s.device}, arguments)...)
	var complaints strings.Builder
	command.Stderr = &complaints
	start := time.Now()
	if err := command.Run(); err != nil {
		return fmt.Errorf("%v: %w\n%s", command, err, &complaints)
	}
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	u.seconds, u.megabytes = append(u.seconds, time.Since(start).Seconds()), append(u.megabytes, peak/1e6)
	return nil
}
