package division

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
)

var naive = subject.Builtin("divide.Naive")

// plainTally judges samples one by one.
func plainTally(t *testing.T, samples Samples, method subject.Candidate, reference func([4]uint64) [2]uint64) []study.Tally {
	var columns [4][]uint64
	for i := range samples.Count {
		for part, x := range samples.At(samples.First + i) {
			columns[part] = append(columns[part], x)
		}
	}
	results, err := run.Runner{}.Run(t.Context(), Job(samples.Format, method), columns[:], nil)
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

func censusFormats() []fp.Format {
	return slices.DeleteFunc(fp.AllFormats(), func(f fp.Format) bool { return f.Width() > study.CensusWidth })
}

func checkCensus(t *testing.T, samples Samples, method subject.Candidate) {
	t.Helper()
	got, err := CPU{}.Tally(t.Context(), samples, []subject.Candidate{method}, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := plainTally(t, samples, method, func(z [4]uint64) [2]uint64 { return study.Bisect(soft.Format(samples.Format), z) })
	want[0].Counters[study.UnusedCounter] = got[0].Counters[study.UnusedCounter]
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%+v, %s:\n%s", samples, method.Kernel, diff)
	}
}

func TestTheCensusShortcutsChangeNothing(t *testing.T) {
	methods := []subject.Candidate{naive, subject.Builtin("divide.CUDA"), subject.Quotient()}
	for _, f := range censusFormats() {
		for i := range uint64(testenv.Count(40)) {
			samples := Samples{Format: f, Law: Orbits, First: study.Scramble(i) % (1<<(4*f.Width()-3) - 3001), Count: 3001}
			if i%2 == 1 {
				samples.Law, samples.First = Quadruples, samples.First*study.OrbitSize+i%study.OrbitSize
			}
			checkCensus(t, samples, methods[i%3])
		}
	}
}

func TestTheCensusJudgesSpecialOperandsAsMarkDoes(t *testing.T) {
	methods := []subject.Candidate{naive, subject.Builtin("divide.Swift"), subject.Quotient()}
	for _, f := range []fp.Format{fp.E4M3, fp.E5M2, fp.E4M3FNUZ, fp.E2M1FN} {
		kinds, bits := []uint64{0, f.FromFloat64(3), min(f.Inf(), 1<<(f.Width()-1)-1), min(f.NaN(), 1<<(f.Width()-1)-1)}, f.Width()-1
		for i := range 4 * 4 * 4 {
			// One row has every d, with every choice of signs.
			row := kinds[i%4]<<(4+3*bits) | kinds[i/4%4]<<(4+2*bits) | kinds[i/16]<<(4+bits)
			for _, method := range methods {
				checkCensus(t, Samples{Format: f, Law: Quadruples, First: row, Count: 1 << (4 + bits)}, method)
			}
		}
	}
}

func TestTheCensusRoundsTheInsideOfEachCell(t *testing.T) {
	for _, f := range censusFormats() {
		for cell, got := range byteFormatOf(f).nearest {
			for _, bits := range []uint64{uint64(cell)<<cellShift + 1, uint64(cell+1)<<cellShift - 1} {
				if want := f.Convert(fp.F64, bits); fp.F64.IsFinite(bits) && uint64(got) != want {
					t.Fatalf("%v: the float64 %#x rounds to %#x, not %#x", f, bits, got, want)
				}
			}
		}
	}
}

func TestIndicesCarryPast32BitsOnTheGPU(t *testing.T) {
	samples := Samples{Format: fp.E5M2, Law: Between, High: fp.E5M2.Max(), First: 1<<32 - 1000, Count: 5000}
	got, err := (&GPU{run.On(gputest.Open(t))}).Tally(t.Context(), samples, []subject.Candidate{naive}, nil)
	want := plainTally(t, samples, naive, func(z [4]uint64) [2]uint64 { return study.Bisect(soft.Format(fp.E5M2), z) })
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Fatalf("%v\n%s", err, diff)
	}
}
