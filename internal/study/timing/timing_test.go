package timing

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"time"
)

// A clock moves only when a contender says so.
type clock struct{ elapsed, tick time.Duration }

func (c *clock) now() time.Time { return time.Unix(0, 0).Add(c.elapsed.Truncate(c.tick)) }

func (c *clock) contender(name string, items int, cost func() time.Duration) Contender {
	return Contender{Name: name, Items: items, Run: func() error {
		c.elapsed += cost()
		return nil
	}}
}

func TestRatesSurviveACoarseClockAndASlowFirstRun(t *testing.T) {
	c := &clock{tick: 100 * time.Microsecond}
	next := time.Second
	results, err := Compare(t.Context(), Plan{now: c.now},
		c.contender("quick", 1000, func() time.Duration { return 3 * time.Microsecond }),
		c.contender("compiled", 10, func() (cost time.Duration) {
			cost, next = next, 20*time.Millisecond
			return cost
		}))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{1e9 / 3, 500} {
		if len(results[i].Rates) != 15 {
			t.Errorf("%s has %d rounds, want 15", results[i].Name, len(results[i].Rates))
		}
		for _, got := range results[i].Rates {
			if math.Abs(got/want-1) > 0.02 {
				t.Errorf("%s ran at %g a second, want %g", results[i].Name, got, want)
			}
		}
	}
}

func TestLoadThatChangesCancelsInRatios(t *testing.T) {
	c := &clock{}
	load := time.Microsecond
	plan := Plan{Rounds: 9, now: c.now, Progress: func(done, _ int) { load = time.Duration(1+done/2) * time.Microsecond }}
	results, err := Compare(t.Context(), plan,
		c.contender("baseline", 1, func() time.Duration { return 4 * load }),
		c.contender("tuned", 1, func() time.Duration { return load }))
	if err != nil {
		t.Fatal(err)
	}
	if ratio := results[1].Over(results[0]); math.Abs(ratio.Median-4) > 1e-9 || ratio.Spread() > 1e-9 {
		t.Errorf("got the ratio %+v, want 4 in every round", ratio)
	}
	if spread := results[1].Rate().Spread(); spread < 0.2 {
		t.Errorf("the rate's spread is %g, want the load to show in it", spread)
	}
}

func TestFailuresStopTheComparison(t *testing.T) {
	lost := errors.New("the device was lost")
	broken := Contender{Name: "smith", Items: 1, Run: func() error { return lost }}
	if _, err := Compare(t.Context(), Plan{}, broken); !errors.Is(err, lost) || !strings.Contains(err.Error(), "smith") {
		t.Errorf("got %v, want the contender's name and its error", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Compare(ctx, Plan{}, broken); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	if _, err := Compare(t.Context(), Plan{Rounds: -1}, broken); err == nil || errors.Is(err, lost) {
		t.Errorf("got %v, want the plan refused", err)
	}
}

func TestSummaries(t *testing.T) {
	if got, want := Summarize([]float64{40, 10, 1000, 20}), (Summary{Median: 30, Low: 17.5, High: 280}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := GeometricMean([]float64{0.5, 8}); math.Abs(got-2) > 1e-12 {
		t.Errorf("the geometric mean of 0.5 and 8 is %g, want 2", got)
	}
}

func TestAContenderMayTimeItself(t *testing.T) {
	elsewhere := Contender{Items: 10, Time: func(runs int) (time.Duration, error) { return time.Duration(runs) * time.Millisecond, nil }}
	results, err := Compare(t.Context(), Plan{Rounds: 3}, elsewhere)
	if err != nil || results[0].Rate().Median != 10_000 {
		t.Errorf("got %v and the error %v, want 10,000 a second", results, err)
	}
}
