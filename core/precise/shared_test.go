//go:build !js

package precise

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/mpfr"
	"github.com/argand/argand/internal/published"
	"github.com/argand/argand/internal/testenv"
)

// These tests read other projects' test sets, which are kept outside the repository, in ../shared/data.

// A publicCase is one line of a set.
type publicCase struct {
	where    string
	function string // C's name
	format   fp.Format
	args     []float64
	want     float64
}

// misroundedInSets lists the cases whose published value is not the correctly rounded one. MPFR must confirm each.
var misroundedInSets = []string{
	"exp 0xc086234f00000000", "log 0x3f7ffffe", "log 0x3f4b0569", "sin 0xbfa04ec6bc209d90", "cos 0x3fdc1a3f3838347e",
	"gam0047", "gam0067", // Γ(±5.6e-309), 8 steps off
}

// checkPublic holds our results to each function's bound around the correctly rounded value, which must be the
// published one unless the case is listed.
func checkPublic(t *testing.T, set []publicCase) {
	mpfr.Require(t)
	if len(set) == 0 {
		t.Fatal("the set is empty")
	}
	for _, c := range set {
		known := slices.ContainsFunc(subjects, func(s subject) bool { return strings.EqualFold(c.function, s.name) })
		if !known || c.format != fp.F32 && c.format != fp.F64 {
			t.Errorf("%s: nothing checks %s in %v", c.where, c.function, c.format)
		}
	}
	eachSubject(t, func(t *testing.T, s subject) {
		for _, f := range []fp.Format{fp.F32, fp.F64} {
			var trials []trial
			for _, c := range set {
				if c.format != f || !strings.EqualFold(c.function, s.name) {
					continue
				}
				next := s.trial(f, c.where, c.args...)
				differs := exactly(c.want).Ulps(f, next.rounded[0]) != 0
				if differs != slices.Contains(misroundedInSets, c.where) {
					t.Errorf("%s: the set has %x, and MPFR %x", c.where, c.want, next.rounded[0])
				}
				trials = append(trials, next)
			}
			if len(trials) == 0 {
				continue
			}
			s.judge(t, f, trials, func(index int) []float64 { return s.call(f, trials[index].args) })
			if f == fp.F32 {
				for _, liberty := range liberties {
					s.judge(t, f, trials, s.fromColumns(f, s.runColumns(t, kernel.Target{Format: f, Arithmetic: liberty.Arithmetic}, trials)))
				}
			}
		}
	})
	t.Logf("%d cases", len(set))
}

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func parseFloat(text string) float64 { return fp.F64.Float64(must(fp.F64.Parse(text))) }

// records returns the rows of a CSV file below its header.
func records(path string) [][]string {
	reader := csv.NewReader(strings.NewReader(string(must(os.ReadFile(path)))))
	reader.Comment = '#'
	return must(reader.ReadAll())[1:]
}

func TestCPythonSet(t *testing.T) {
	var set []publicCase
	for line := range strings.Lines(string(must(os.ReadFile(testenv.Shared(t, "data/cpython/math_testcases.txt"))))) {
		line, _, _ = strings.Cut(line, "--")
		// The fields are: id function argument -> result flags.
		if fields := strings.Fields(line); len(fields) > 0 {
			name := fields[1]
			if name == "gamma" {
				name = "tgamma"
			}
			set = append(set, publicCase{fields[0], name, fp.F64, []float64{parseFloat(fields[2])}, parseFloat(fields[4])})
		}
	}
	checkPublic(t, set)
}

func TestNumPySets(t *testing.T) {
	var set []publicCase
	for _, path := range must(filepath.Glob(filepath.Join(testenv.Shared(t, "data/numpy"), "*.csv"))) {
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(path), "umath-validation-set-"), ".csv")
		name = strings.Replace(name, "arc", "a", 1)
		for _, record := range records(path) {
			f := must(fp.ParseFormat("f" + strings.TrimPrefix(record[0], "np.float")))
			decode := func(text string) float64 { return f.Float64(must(strconv.ParseUint(text, 0, 64))) }
			set = append(set, publicCase{name + " " + record[1], name, f, []float64{decode(record[1])}, decode(record[2])})
		}
	}
	checkPublic(t, set)
}

func TestReportedFailures(t *testing.T) {
	var set []publicCase
	for _, record := range records(testenv.Shared(t, "data/reports.csv")) {
		isComplex := strings.HasPrefix(record[0], "c") && strings.Contains(record[2], " ")
		if isComplex {
			continue
		}
		c := publicCase{where: record[5], function: record[0], format: must(fp.ParseFormat(record[1])), want: parseFloat(record[3])}
		for _, arg := range strings.Fields(record[2]) {
			c.args = append(c.args, parseFloat(arg))
		}
		set = append(set, c)
	}
	checkPublic(t, set)
}

func TestPublishedValues(t *testing.T) {
	published.Check(t, "precise", published.Compiled(func(name string) (f32, f64 any) {
		s := subjects[slices.IndexFunc(subjects, func(s subject) bool { return s.name == name })]
		return s.f32, s.f64
	}))
}

func TestPublishedValuesOnTheAdapter(t *testing.T) {
	published.Check(t, "precise", func(name string, target kernel.Target, in, out [][]uint64) error {
		return Dispatch(t, name, target, in, out)
	})
}
