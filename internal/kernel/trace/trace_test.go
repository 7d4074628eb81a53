package trace

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
)

func TestStepsOfTheTextbookFormula(t *testing.T) {
	f := fp.F16
	tracer, err := New(library.Builtin(), "divide.Naive", kernel.Target{Format: f})
	if err != nil {
		t.Fatal(err)
	}
	run := tracer.Run(f.FromFloat64(-5), f.FromFloat64(10), f.FromFloat64(3), f.FromFloat64(4))
	var got []string
	for _, step := range run.Steps {
		got = append(got, fmt.Sprint(step.Op, " ", f.Float64(step.Value), " ", step.From))
		source, _ := fs.ReadFile(argand.Sources, step.File)
		if line := strings.Split(string(source), "\n")[step.Line-1]; step.Op == kernel.Mul && !strings.Contains(line, step.Text) {
			t.Errorf("%s is said to be on the line %q", step.Text, line)
		}
	}
	want := []string{
		"* 9 [-4 -4]", "* 16 [-5 -5]", "+ 25 [0 1]", "* -15 [-2 -4]", "* 40 [-3 -5]", "+ 25 [3 4]",
		"* 30 [-3 -4]", "* -20 [-2 -5]", "- 50 [6 7]", "/ 1 [5 2]", "/ 2 [8 2]",
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got the steps %q, want %q", got, want)
	}
	if sum := run.Steps[2]; sum.Text != "c*c + d*d" || sum.Name != "denominator" {
		t.Errorf("the third step is %s = %s", sum.Name, sum.Text)
	}
	if !slices.Equal(run.From, []int{9, 10}) || run.Steps[10].Name != "im" {
		t.Errorf("the results come from the steps %v, and the last is called %q", run.From, run.Steps[10].Name)
	}
}
