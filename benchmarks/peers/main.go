// Command peers times Argand on the CPU beside NumPy, numexpr, SLEEF, C, gonum and Go itself. It prints each one's worst
// error beside its speed, and last the ratios beside their targets.
//
//	micromamba create -y -p DIR -c conda-forge numpy numexpr sleef
//	go run ./benchmarks/peers -env DIR [ROW…]
//
// A ROW is a word that the report names a row or a table by, or several joined with slashes: csqrt, real/float32,
// division. Without one, all run. A peer that is not installed is left out, and its targets are unmeasured.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/argand/argand/internal/study/timing"
)

type settings struct {
	plan                 timing.Plan
	short, long, formula int // lengths of slices
	env                  string
	rows                 []string
}

func (s settings) longRounds() int { return max(s.plan.Rounds/10, 1) }

func main() {
	var s settings
	// Most turns this short are over before the system gives the core to another process, so their median ignores those.
	flag.IntVar(&s.plan.Rounds, "rounds", 151, "turns for each contender; a tenth as many out of cache")
	flag.DurationVar(&s.plan.Turn, "turn", 100*time.Microsecond, "the least length of a turn")
	flag.IntVar(&s.short, "short", 1<<12, "length of the slices that stay in cache")
	flag.IntVar(&s.long, "long", 1<<22, "length of the slices that do not")
	flag.IntVar(&s.formula, "formula", 1e7, "length of the formula's slices")
	flag.StringVar(&s.env, "env", os.Getenv("CONDA_PREFIX"), "the conda environment that has NumPy, numexpr and SLEEF; without one, the system's are used")
	flag.Parse()
	s.rows = flag.Args()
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
	if min(s.short, s.long, s.formula, s.plan.Rounds) < 1 || max(s.short, s.long, s.formula) > longest {
		return fmt.Errorf("-rounds must be 1 or more, and -short, -long and -formula from 1 to %d", longest)
	}
	b := &bench{settings: s, cores: runtime.GOMAXPROCS(1)}
	defer runtime.GOMAXPROCS(b.cores)
	tables, err := chosen(b.tables(), s.rows)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s on %s/%s, one core of %d unless said. Medians of %d rounds in turns (%d out of cache), ± half the interquartile range.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, b.cores, s.plan.Rounds, s.longRounds())
	fmt.Fprintf(out, "Times are ns for an element, and a ratio is Argand's speed over the peer's. An error is in ulps of the worse part, among the first %d results.\n", judged)
	defer b.findPeers(ctx, out)()
	for _, t := range tables {
		if err := b.print(ctx, out, t); err != nil {
			return err
		}
	}
	return printTargets(out, tables)
}

// A bench is the settings, and the peers that were found.
type bench struct {
	settings
	cores  int
	python *python
	c      map[string]*library // by the peer's name
	sleef  *library
}

func (b *bench) tables() []table {
	return slices.Concat(b.functionTables(), b.productTables(), b.sumTables(), b.formulaTables(), b.divisionTables())
}

// findPeers says which it found, and returns what lets them go.
func (b *bench) findPeers(ctx context.Context, out io.Writer) (release func()) {
	say := func(name, about string, err error) {
		if err != nil {
			about = fmt.Sprintf("%s is left out: %v", name, err)
		}
		fmt.Fprintln(out, about)
	}
	b.c = map[string]*library{}
	for _, build := range [][]string{{cName}, {cNaiveName, "-fcx-limited-range"}} {
		loops, about, err := compileC(ctx, "divide.c", build[1:]...)
		b.c[build[0]] = loops
		say(build[0], about, err)
	}
	sleef, about, err := loadSLEEF(ctx, b.env)
	b.sleef = sleef
	say("SLEEF", about, err)
	b.python, about, err = startPython(ctx, b.env)
	say("NumPy", about, err)
	return b.python.stop
}

// chosen returns the tables with only the rows that are asked for.
func chosen(tables []table, asked []string) ([]table, error) {
	if len(asked) == 0 {
		return tables, nil
	}
	matches := func(pattern string, t table, r row) bool {
		words := strings.Split(strings.ToLower(t.name+"/"+r.name), "/")
		return !slices.ContainsFunc(strings.Split(strings.ToLower(pattern), "/"), func(word string) bool { return !slices.Contains(words, word) })
	}
	var names []string
	for _, t := range tables {
		names = append(names, t.name)
	}
	for _, pattern := range asked {
		if !slices.ContainsFunc(tables, func(t table) bool {
			return slices.ContainsFunc(t.rows, func(r row) bool { return matches(pattern, t, r) })
		}) {
			return nil, fmt.Errorf("no row is called %q; name a function, such as csqrt or exp, or a table: %s", pattern, strings.Join(names, ", "))
		}
	}
	for i, t := range tables {
		tables[i].rows = slices.DeleteFunc(t.rows, func(r row) bool {
			return !slices.ContainsFunc(asked, func(pattern string) bool { return matches(pattern, t, r) })
		})
	}
	return slices.DeleteFunc(tables, func(t table) bool { return len(t.rows) == 0 }), nil
}
