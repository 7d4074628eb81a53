package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/study/timing"
)

// A race is the comparisons for one type. Its first contender is exact on slices.
type race[Z number] struct {
	settings
	out        io.Writer
	format     fp.Format
	contenders []contender[Z]
}

func (r race[Z]) run(ctx context.Context, cores int) error {
	if err := r.byContender(ctx, "in cache", r.short, r.contenders); err != nil {
		return err
	}
	contenders := r.contenders
	if cores > 1 {
		contenders = append(slices.Clip(contenders), contender[Z]{fmt.Sprintf("%s, %d cores", exactName, cores), onCores(cores, contenders[0].loop)})
	}
	if err := r.byContender(ctx, "out of cache", r.long, contenders); err != nil {
		return err
	}
	return r.byKind(ctx)
}

func (r race[Z]) compare(ctx context.Context, contenders []contender[Z], x, y []Z) ([]timing.Result, error) {
	dst := make([]Z, len(x))
	var timed []timing.Contender
	for _, c := range contenders {
		timed = append(timed, timing.Contender{Name: c.name, Items: len(dst), Run: func() error { return c.loop(dst, x, y) }})
	}
	return timing.Compare(ctx, r.plan, timed...)
}

func (r race[Z]) byContender(ctx context.Context, where string, n int, contenders []contender[Z]) error {
	x, y := operands[Z](kinds[0], r.format, n)
	results, err := r.compare(ctx, contenders, x, y)
	if err != nil {
		return err
	}
	fmt.Fprintf(r.out, "\n%T, %s: %d quotients, %s\n", x[0], where, n, kinds[0].name)
	table := tabwriter.NewWriter(r.out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\tmillion a second\texact's speed over it\tmisrounded")
	for i, result := range results {
		share, err := misrounded(contenders[i].loop, contenders[0].loop, x, y)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%.3g%%\n", result.Name, millions(result), times(results[0].Over(result)), 100*share)
	}
	return table.Flush()
}

func (r race[Z]) byKind(ctx context.Context) error {
	fmt.Fprintf(r.out, "\n%T, in cache: %s by kind of operands\n", Z(0), exactName)
	table := tabwriter.NewWriter(r.out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "\tmillion a second\tits speed over %s\n", goName)
	for _, k := range kinds {
		x, y := operands[Z](k, r.format, r.short)
		results, err := r.compare(ctx, []contender[Z]{r.contenders[0], {goName, goLoop[Z]}}, x, y)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", k.name, millions(results[0]), times(results[0].Over(results[1])))
	}
	return table.Flush()
}

// misrounded returns the share of a loop's quotients that are not exact's, among the first 2^16.
func misrounded[Z number](judged, exact loop[Z], x, y []Z) (float64, error) {
	n := min(len(x), 1<<16)
	got, want := make([]Z, n), make([]Z, n)
	if err := exact(want, x[:n], y[:n]); err != nil {
		return 0, err
	}
	err := judged(got, x[:n], y[:n])
	misses := 0
	for i := range got {
		if got[i] != want[i] {
			misses++
		}
	}
	return float64(misses) / float64(n), err
}

func millions(result timing.Result) string {
	rate := result.Rate()
	return fmt.Sprintf("%.0f ±%.0f%%", rate.Median/1e6, 100*rate.Spread())
}

func times(ratio timing.Summary) string {
	return fmt.Sprintf("%.2f× ±%.0f%%", ratio.Median, 100*ratio.Spread())
}
