//go:build !js

package agreement

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/kernel/emit/c"
	"github.com/argand/argand/internal/kernel/pass"
	"github.com/argand/argand/internal/kernel/tidy"
	"github.com/argand/argand/internal/testing/ctest"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
)

// tidied returns the declarations of some jobs' functions, as pasted code has them, and each one's name and result.
func tidied(t *testing.T, language emit.Language, passes []pass.Pass, style tidy.Style, jobs ...*job) (code string, names []string, result string) {
	pipeline, tidier, unit := pass.NewPipeline(jobs[0].library, kernel.Arithmetic{}, true, passes...), tidy.New(style), emit.NewUnit(language, kernel.Arithmetic{}, "my_")
	unit.Width = 100
	for _, j := range jobs {
		function, err := pipeline.Entry(j.name, fp.F32)
		if err != nil {
			t.Fatal(err)
		}
		function = tidier.Apply(pipeline.Apply(function))
		names, result = append(names, unit.Function(function)), unit.TypeName(function.Result)
	}
	if pipeline.Err != nil {
		t.Fatal(pipeline.Err)
	}
	return strings.Join(unit.Declarations(), "\n\n") + "\n", names, result
}

// These are other kernels than those that are held to the Go compiler, since the column runner is.
func TestRandomKernelsInCAndPastedIntoWebGPU(t *testing.T) {
	w, texts := newKernelWriter(randomSeed+1), make([]string, max(testenv.Count(30), 2))
	for i := range texts {
		texts[i] = w.kernel(fmt.Sprint("kernel", i), randomStatements)
	}
	wide, narrow := sampleOperands(fp.F64), sampleOperands(fp.F32)
	in := [][]uint64{wide[0][:randomRows], wide[1][:randomRows], narrow[0][:randomRows], wide[0][randomRows:][:randomRows]}
	lowered, jobs := libraryWith(t, []byte(w.String())), make([]*job, len(texts))
	for i, text := range texts {
		jobs[i] = newJob(t, lowered, fmt.Sprint("main.kernel", i), kernel.Target{Format: fp.F32}, in)
		jobs[i].describe = func(row []uint64) string { return fmt.Sprintf("%#x in%s", row, text) }
	}

	code, names, result := tidied(t, c.New(), pass.ForC, tidy.Style{}, jobs...)
	var calls []ctest.Job
	for _, name := range names {
		statements := fmt.Sprintf("const %s r = %s(in[0], in[1], as_f32(in[2]), as_f64(in[3])); memcpy(out, &r, sizeof r);", result, name)
		calls = append(calls, ctest.Job{Statements: statements, In: in, Outputs: resultsOfAKernel})
	}
	for _, command := range []string{"clang -std=c99 -O0 -fsanitize=undefined -fno-sanitize-recover=all", "g++ -std=c++11 -O2 -march=native"} {
		for i, got := range ctest.Run(t, command+" -w", c.Preamble+code, calls) {
			jobs[i].check(t, command, got)
		}
	}

	for i, j := range jobs {
		if testenv.IsInTurn(i, 2*shareOfShaders) {
			code, names, _ := tidied(t, &emit.WGSL{}, pass.ForPastedShaders, tidy.Style{Vectors: true, ConstantParams: true}, j)
			j.check(t, "pasted WGSL", gputest.RunStatements(t, code, "out = "+names[0]+"(in[0], in[1], in[2].x, in[3]);", in, resultsOfAKernel))
		}
	}
}
