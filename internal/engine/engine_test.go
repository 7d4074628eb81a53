package engine

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/cases"
	"github.com/argand/argand/internal/gputest"
	"github.com/argand/argand/internal/kernel/library"
	"github.com/argand/argand/internal/soft"
	"github.com/argand/argand/internal/study"
)

var naive = Method{Library: library.Builtin(), Function: "divide.Naive"}

// plainTally judges samples one by one.
func plainTally(t *testing.T, samples Samples, method Method, reference func([4]uint64) [2]uint64) []study.Tally {
	var columns [4][]uint64
	for i := range samples.Count {
		for part, x := range samples.At(samples.First + i) {
			columns[part] = append(columns[part], x)
		}
	}
	results, err := CPU{}.Divide(t.Context(), samples.Format, method, columns, nil)
	if err != nil {
		t.Fatal(err)
	}
	var tally study.Tally
	for i := range samples.Count {
		z := samples.At(samples.First + i)
		tally.Add(study.Mark(soft.Format(samples.Format), z, reference(z), [2]uint64{results[0][i], results[1][i]}), samples.First+i)
	}
	return []study.Tally{tally}
}

func TestTheCensusShortcutsChangeNothing(t *testing.T) {
	methods := []Method{naive, {Library: library.Builtin(), Function: "divide.CUDA"}, {Exact: true}}
	for _, f := range []fp.Format{fp.E4M3, fp.E5M2} {
		for i := range uint64(cases.Count(120)) {
			samples := Samples{Format: f, Law: Orbits, First: study.Scramble(i) % (1<<29 - 3001), Count: 3001}
			if i%2 == 1 {
				samples.Law, samples.First = Quadruples, samples.First*study.OrbitSize+i%study.OrbitSize
			}
			got, err := CPU{}.Tally(t.Context(), samples, methods[i%3:][:1], nil)
			want := plainTally(t, samples, methods[i%3], func(z [4]uint64) [2]uint64 { return study.Bisect(soft.Format(f), z) })
			want[0].Counters[study.UnusedCounter] = got[0].Counters[study.UnusedCounter]
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Fatalf("%+v: %v\n%s", samples, err, diff)
			}
		}
	}
}

func TestIndicesCarryPast32BitsOnTheGPU(t *testing.T) {
	samples := Samples{Format: fp.E5M2, Law: Between, High: fp.E5M2.Max(), First: 1<<32 - 1000, Count: 5000}
	got, err := NewGPU(gputest.Open(t)).Tally(t.Context(), samples, []Method{naive}, nil)
	want := plainTally(t, samples, naive, func(z [4]uint64) [2]uint64 { return study.Bisect(soft.Format(fp.E5M2), z) })
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Fatalf("%v\n%s", err, diff)
	}
}
