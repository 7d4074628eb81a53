//go:build (linux || darwin) && (amd64 || arm64)

package main

import (
	"cmp"
	"io"
	"math/cmplx"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/study/timing"
	"github.com/argand/argand/internal/testing/testenv"
)

var brief = settings{plan: timing.Plan{Rounds: 1, Turn: time.Microsecond}, short: 37, long: 41, formula: 43, env: os.Getenv("CONDA_PREFIX")}

// A contender that did less than the work would win unfairly. Such a one is off by millions of ulps. The peers from
// conda-forge take part where they are installed.
func TestEveryContenderDoesTheWork(t *testing.T) {
	b := &bench{settings: brief, cores: 2}
	defer b.findPeers(t.Context(), io.Discard)()
	for _, table := range b.tables() {
		for _, r := range table.rows {
			results, verdicts, err := b.measure(t.Context(), r)
			if err != nil {
				t.Fatalf("%s/%s: %v", table.name, r.name, err)
			}
			for i, v := range verdicts {
				isHard := results[i].Name == goName && strings.HasPrefix(table.name, "division") && !strings.Contains(r.name, "cache")
				if !(v.ulps < 1e4) && !isHard {
					t.Errorf("%s/%s: %s is off by %g ulps", table.name, r.name, results[i].Name, v.ulps)
				}
			}
		}
	}
}

func TestTheJudgeSeesAWrongResult(t *testing.T) {
	race, err := callRow("", "cmul", fp.F32, 4, func(c call) ([]contender, error) { return []contender{c.onSlices()}, nil }).prepare()
	if err = cmp.Or(err, race.contenders[0].run()); err != nil {
		t.Fatal(err)
	}
	results, _ := race.contenders[0].results()
	right := race.judge(results)
	view[uint32](results)[5] += 3
	if wrong := race.judge(results); right.ulps > 0.5 || right.misrounded != 0 || wrong.ulps < 2.5 || wrong.ulps > 3.5 || wrong.misrounded != 0.25 {
		t.Errorf("the right results get %+v, and with one part 3 steps off %+v", right, wrong)
	}
}

func TestOnlyTheNaiveCOverflows(t *testing.T) {
	for flag, overflows := range map[string]bool{"-O3": false, "-fcx-limited-range": true} {
		loops, _, err := compileC(t.Context(), "divide.c", flag)
		if err != nil {
			testenv.Missing(t, err)
		}
		c, _ := newCall("cdiv", fp.F64, 1)
		c.operands[0].set(0, 1e300)
		c.operands[1].set(0, 1e300)
		peer, err := loops.contender(cName, "divide128", 0, c)
		if err != nil {
			t.Fatal(err)
		}
		if _, err = peer.time(1); err != nil || cmplx.IsNaN(view[complex128](c.dst)[0]) != overflows {
			t.Errorf("with %s, C gives %v for 1e300/1e300, and the error %v", flag, view[complex128](c.dst), err)
		}
	}
}

func TestCRepeatsItsOwnLoops(t *testing.T) {
	loops, _, err := compileC(t.Context(), "divide.c")
	if err != nil {
		testenv.Missing(t, err)
	}
	c, _ := newCall("cdiv", fp.F64, 3)
	var elements uintptr
	counting := purego.NewCallback(func(_, _, _, n, _ uintptr) { elements += n })
	if _, err := loops.repeating(cName, counting, 0, c).time(7); err != nil || elements != 21 {
		t.Errorf("7 runs on 3 elements do %d, with the error %v", elements, err)
	}
}

func TestWithoutThePeersTheRestStillRuns(t *testing.T) {
	t.Setenv("CC", "no-such-compiler")
	s := brief
	s.env, s.rows = t.TempDir(), []string{"division/complex128", "exp/float32"}
	var out strings.Builder
	if err := run(t.Context(), &out, s); err != nil {
		t.Fatal(err)
	}
	for want, isThere := range map[string]bool{
		"C is left out": true, "no-such-compiler": true, "NumPy is left out": true, "gonum": true, "any bits": true, "unmeasured": true,
		"real/float32": true, "real/float64": false, "expm1": false, "division/complex64": false,
	} {
		if strings.Contains(out.String(), want) != isThere {
			t.Errorf("the report has %q: %v, want %v:\n%s", want, !isThere, isThere, &out)
		}
	}
	s.rows = []string{"sqr"}
	if err := run(t.Context(), io.Discard, s); err == nil || !strings.Contains(err.Error(), `no row is called "sqr"`) {
		t.Errorf("an unknown row gives %v", err)
	}
}

func TestATargetIsMissedByItsMeanOrByOneRow(t *testing.T) {
	for want, goal := range map[string]target{
		"4.00× ≥ 4× 2.00× a ≥ 2× met": {mean: 4, each: 2}, "4.00× ≥ 5× 2.00× a MISSED": {mean: 5}, "4.00× 2.00× a ≥ 3× MISSED": {each: 3},
	} {
		goal.rows, goal.ratios = []string{"a", "b"}, []float64{2, 8.001}
		var out strings.Builder
		if err := printTargets(&out, []table{{targets: []*target{&goal}}}); err != nil || !strings.HasSuffix(strings.Join(strings.Fields(out.String()), " "), want) {
			t.Errorf("got %s and the error %v, want %q", &out, err, want)
		}
	}
}
