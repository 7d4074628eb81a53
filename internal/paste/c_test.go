//go:build !js

package paste_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/testing/ctest"
	"github.com/argand/argand/internal/testing/testenv"
)

// call returns the call of a trial's function on the row "in", and its result's type. Each float passes through given.
func (tried *trial) call(given func(string) string) (call, result string) {
	suffix := map[fp.Format]string{fp.F32: "f"}[tried.format]
	typeOf := func(value subject.Value) string {
		real := map[fp.Format]string{fp.F32: "float", fp.F64: "double"}[tried.formatOf(value)]
		return [...]string{real, "argand_c" + real, "int32_t", "bool"}[value.Kind]
	}
	var args []string
	column := -1
	next := func(value subject.Value) string {
		column++
		if value.Kind == subject.Integer {
			return fmt.Sprintf("(int32_t)in[%d]", column)
		}
		return given(fmt.Sprintf("as_%v(in[%d])", tried.formatOf(value), column))
	}
	for _, param := range tried.Params {
		arg := next(param)
		if param.Kind == subject.Complex {
			arg = fmt.Sprintf("ARGAND_NEW(%s){%s, %s}", typeOf(param), arg, next(param))
		}
		args = append(args, arg)
	}
	name := "argand_" + tried.Name + suffix
	if result = name + "_result"; len(tried.Results) == 1 {
		result = typeOf(tried.Results[0])
	}
	return name + "(" + strings.Join(args, ", ") + ")", result
}

func (tried *trial) job() ctest.Job {
	call, result := tried.call(func(x string) string { return x })
	job := ctest.Job{Statements: fmt.Sprintf("const %s r = %s;", result, call), In: tried.in}
	for _, value := range tried.Results {
		whole := "r"
		if len(tried.Results) > 1 {
			whole += "." + value.Name
		}
		for _, part := range map[bool][]string{false: {""}, true: {".re", ".im"}}[value.Kind == subject.Complex] {
			encode := "(uint32_t)"
			if format := tried.formatOf(value); format != 0 {
				encode = "of_" + format.String()
			}
			job.Statements += fmt.Sprintf(" out[%d] = %s(%s%s);", job.Outputs, encode, whole, part)
			job.Outputs++
		}
	}
	return job
}

func trialsOf(t *testing.T, texts []string, rows int) (trials []*trial) {
	for _, text := range texts {
		for _, format := range []fp.Format{fp.F32, fp.F64} {
			if tried := newTrial(t, text, format, rows); tried != nil {
				trials = append(trials, tried)
			}
		}
	}
	return trials
}

const (
	optimised = " -O3 -march=native -ffp-contract=fast"
	sanitised = " -O0 -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all"
)

func TestTheHeaderGivesGosBits(t *testing.T) {
	for i, build := range []struct {
		command string
		oneIn   int // of the functions, outside a long run
	}{
		{"gcc -std=c99" + sanitised, 1},
		{"clang++ -std=c++11 -O0", 1},
		{"g++ -std=c++11 -O0", 5},
		{"clang -std=c99 -O0", 5},
		{"gcc -std=gnu17" + optimised, 5},
		{"g++ -std=c++20" + optimised, 5},
		{"clang -std=c99" + optimised, 5},
		{"clang++ -std=c++17" + optimised, 5},
		{"gcc -std=c99 -O2 -ffp-contract=off", 25},
		// This takes the code for a compiler that the header does not know.
		{"clang -std=c99 -fgnuc-version=0 -U__SIZEOF_INT128__ -Wno-unused-function" + optimised, 25},
	} {
		t.Run(build.command, func(t *testing.T) {
			t.Parallel()
			texts := subjects(subject.Precise, build.oneIn, i)
			trials := trialsOf(t, texts, testenv.Count(2000))
			var jobs []ctest.Job
			for _, tried := range trials {
				jobs = append(jobs, tried.job())
			}
			command := strings.Replace(build.command, " ", " "+ctest.Strict+" ", 1)
			for k, got := range ctest.Run(t, command, source(t, paste.C, paste.Options{Real: reals}, texts...), jobs) {
				trials[k].check(t, got)
			}
		})
	}
}
