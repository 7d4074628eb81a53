package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/argand/argand/internal/study/timing"
)

// A table is some rows, and the targets that their ratios have.
type table struct {
	name, about string
	rows        []row
	targets     []*target
}

// A row is one piece of work. Its slices are made only if it runs.
type row struct {
	name    string
	prepare func() (race, error)
}

// A race is Argand and then its peers, on the same operands.
type race struct {
	elements   int
	contenders []contender
	judge      func(results array) verdict
}

// A contender has run or time, as in timing.Contender. A peer that is not installed has neither.
type contender struct {
	name string
	run  func() error
	time func(runs int) (time.Duration, error)
	// results returns those of the last run.
	results func() (array, error)
	judge   func(results array) verdict // if it computes something else than the race does
}

// writing returns a contender that leaves its results in dst.
func writing(name string, dst array, run func() error) contender {
	return contender{name: name, run: run, results: func() (array, error) { return dst, nil }}
}

// onAllCores lends a contender more cores than the one that the rest of the benchmark has.
func (b *bench) onAllCores(c contender) contender {
	run := c.run
	c.name, c.run = fmt.Sprintf("%s, %d cores", c.name, b.cores), func() error {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(b.cores))
		return run()
	}
	return c
}

// A target is the least that the ratios to one peer should be: their geometric mean, each of them, or both.
type target struct {
	peer       string
	mean, each float64
	only       string // the row that it is for, unless it is for all

	rows   []string
	ratios []float64
}

func (b *bench) print(ctx context.Context, out io.Writer, t table) error {
	fmt.Fprintf(out, "\n%s: %s\n", t.name, t.about)
	lines := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(lines, "\tArgand\terror\tmisrounded\tpeer\ttime\terror\tmisrounded\tratio")
	for _, r := range t.rows {
		results, verdicts, err := b.measure(ctx, r)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", t.name, r.name, err)
		}
		cells := func(i int) string { return fmt.Sprintf("%.3g\t%v", 1e9/results[i].Rate().Median, verdicts[i]) }
		own := r.name + "\t" + cells(0)
		if len(results) == 1 {
			fmt.Fprintf(lines, "%s\t\t\t\t\t\n", own)
		}
		for i := 1; i < len(results); i++ {
			ratio := results[0].Over(results[i])
			fmt.Fprintf(lines, "%s\t%s\t%s\t%.2f× ±%.0f%%\n", own, results[i].Name, cells(i), ratio.Median, 100*ratio.Spread())
			own = "\t\t\t"
			for _, goal := range t.targets {
				if goal.peer == results[i].Name && (goal.only == "" || goal.only == r.name) {
					goal.rows, goal.ratios = append(goal.rows, r.name), append(goal.ratios, ratio.Median)
				}
			}
		}
	}
	return lines.Flush()
}

func (b *bench) measure(ctx context.Context, r row) (results []timing.Result, verdicts []verdict, err error) {
	race, err := r.prepare()
	if err != nil {
		return nil, nil, err
	}
	var timed []timing.Contender
	for _, c := range race.contenders {
		switch {
		case c.run != nil:
			err = c.run()
		case c.time != nil:
			_, err = c.time(1)
		default:
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		got, err := c.results()
		if err != nil {
			return nil, nil, err
		}
		if c.judge == nil {
			c.judge = race.judge
		}
		verdicts = append(verdicts, c.judge(got))
		// The next contender may write to the same memory, and must not be credited with these results.
		clear(got.bytes)
		timed = append(timed, timing.Contender{Name: c.name, Items: race.elements, Run: c.run, Time: c.time})
	}
	plan := b.plan
	if race.elements >= min(b.long, b.formula) {
		plan.Rounds = b.longRounds()
	}
	results, err = timing.Compare(ctx, plan, timed...)
	return results, verdicts, err
}

func printTargets(out io.Writer, tables []table) error {
	fmt.Fprintln(out, "\nThe targets, over the rows that ran")
	lines := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(lines, "\tpeer\trows\tgeometric mean\ttarget\tleast\ttarget\t")
	least := func(ratio float64) string {
		if ratio == 0 {
			return ""
		}
		return fmt.Sprintf("≥ %g×", ratio)
	}
	for _, t := range tables {
		for _, goal := range t.targets {
			if goal.only != "" && !slices.ContainsFunc(t.rows, func(r row) bool { return r.name == goal.only }) {
				continue
			}
			mean, lowest, outcome := "", "", "unmeasured"
			if len(goal.ratios) > 0 {
				average, worst := timing.GeometricMean(goal.ratios), slices.Min(goal.ratios)
				mean, lowest = fmt.Sprintf("%.2f×", average), fmt.Sprintf("%.2f× %s", worst, goal.rows[slices.Index(goal.ratios, worst)])
				outcome = map[bool]string{true: "met", false: "MISSED"}[average >= goal.mean && worst >= goal.each]
			}
			fmt.Fprintf(lines, "%s\t%s\t%d\t%s\t%s\t%s\t%s\t%s\n", t.name, goal.peer, len(goal.ratios), mean, least(goal.mean), lowest, least(goal.each), outcome)
		}
	}
	return lines.Flush()
}
