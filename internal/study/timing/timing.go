// Package timing compares the speeds of several pieces of work in one run. They take turns, so that a change in the
// machine's load or clock falls on all alike, and ratios are formed within each round.
package timing

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

// A Contender is one piece of work.
type Contender struct {
	Name string
	// Items is how many elements one call of Run handles.
	Items int
	// Run does the work once, and returns only when it is finished.
	Run func() error
	// Time, if set, stands for Run where asking for the work takes long, as from another process. It does the work so many
	// times, and says how long that took by its own clock.
	Time func(runs int) (time.Duration, error)
}

// A Plan says how long to measure. Its zero value is 15 rounds of 5 ms turns.
type Plan struct {
	Rounds int
	// Turn is about how long a contender is repeated for in each round. Keep it far above the clock's tick, which is
	// 0.1 ms or more in a browser.
	Turn time.Duration
	// Progress, if set, is called after each turn, off the clock. In WebAssembly it is the place to yield.
	Progress func(done, total int)

	now func() time.Time
}

// A Result is a contender's speed in each round, in items a second.
type Result struct {
	Name  string
	Rates []float64
}

// Rate returns the speed in items a second.
func (r Result) Rate() Summary { return Summarize(r.Rates) }

// Over returns how many times as fast r was as a baseline of the same comparison.
func (r Result) Over(baseline Result) Summary {
	ratios := make([]float64, len(r.Rates))
	for round, rate := range r.Rates {
		ratios[round] = rate / baseline.Rates[round]
	}
	return Summarize(ratios)
}

// Compare measures the contenders, and returns their results in the same order. Each first has a run and a turn that
// do not count: these compile its shaders, touch its pages and find how often to repeat it.
func Compare(ctx context.Context, plan Plan, contenders ...Contender) ([]Result, error) {
	plan.Rounds, plan.Turn = cmp.Or(plan.Rounds, 15), cmp.Or(plan.Turn, 5*time.Millisecond)
	if plan.Rounds < 0 || plan.Turn < 0 {
		return nil, fmt.Errorf("cannot time %d rounds of %v; both must be positive", plan.Rounds, plan.Turn)
	}
	if plan.now == nil {
		plan.now = time.Now
	}

	n := len(contenders)
	results, batches := make([]Result, n), make([]int, n)
	for turn := range (1 + plan.Rounds) * n {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Each round starts one further on, so that nobody always finds the caches as the first turn does.
		round := turn / n
		i := (turn + round) % n
		c := contenders[i]

		var err error
		if round == 0 {
			results[i].Name = c.Name
			batches[i], err = plan.calibrate(c)
		} else {
			var rate float64
			rate, err = plan.measure(c, batches[i])
			results[i].Rates = append(results[i].Rates, rate)
		}
		if err != nil {
			return nil, fmt.Errorf("timing %s: %w", c.Name, err)
		}
		if plan.Progress != nil {
			plan.Progress(turn+1, (1+plan.Rounds)*n)
		}
	}
	return results, nil
}

// calibrate returns how many runs to make between two readings of the clock: enough for an eighth of a turn.
func (p Plan) calibrate(c Contender) (int, error) {
	if _, err := p.time(c, 1); err != nil {
		return 0, err
	}
	for batch := 1; ; batch *= 2 {
		if took, err := p.time(c, batch); err != nil || took >= p.Turn/8 {
			return batch, err
		}
	}
}

func (p Plan) measure(c Contender, batch int) (rate float64, err error) {
	var elapsed time.Duration
	for runs := batch; ; runs += batch {
		took, err := p.time(c, batch)
		if err != nil {
			return 0, err
		}
		if elapsed += took; elapsed >= p.Turn {
			return float64(runs) * float64(c.Items) / elapsed.Seconds(), nil
		}
	}
}

func (p Plan) time(c Contender, runs int) (time.Duration, error) {
	if c.Time != nil {
		return c.Time(runs)
	}
	start := p.now()
	for range runs {
		if err := c.Run(); err != nil {
			return 0, err
		}
	}
	return p.now().Sub(start), nil
}
