//go:build !js

package paste_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
)

// The browser tests run the GLSL.

// inWGSL returns statements that call a trial's function on encodings, and how many results they have.
func (tried *trial) inWGSL() (statements string, outputs int) {
	var args []string
	column := 0
	for _, param := range tried.Params {
		isWide := tried.formatOf(param) == fp.F64
		form := [...]string{"in[%[1]d].x", "vec2u(in[%d].x, in[%d].x)", "i32(in[%[1]d].x)"}[param.Kind]
		if isWide {
			form = [...]string{"in[%[1]d]", "vec4u(in[%d], in[%d])"}[param.Kind]
		}
		args, column = append(args, fmt.Sprintf(form, column, column+1)), column+param.Kind.Scalars()
	}
	statements = fmt.Sprintf("let r = argand_%s_%v(%s);", tried.Name, tried.format, strings.Join(args, ", "))
	for _, value := range tried.Results {
		whole, form, parts := "r", "vec2u(u32(%s), 0u)", []string{".x", ".y"}
		if len(tried.Results) > 1 {
			whole += "." + value.Name
		}
		if tried.formatOf(value) == fp.F64 {
			form, parts = "%s", []string{".xy", ".zw"}
		}
		if value.Kind != subject.Complex {
			parts = []string{""}
		}
		for _, part := range parts {
			statements += fmt.Sprintf(" out[%d] = "+form+";", outputs, whole+part)
			outputs++
		}
	}
	return statements, outputs
}

func TestPastedWGSLGivesGosBits(t *testing.T) {
	// A software adapter takes minutes over the largest functions, which are built of the same parts.
	largest := 4000.0
	if testenv.Long() {
		largest = 12000
	}
	for i, format := range []fp.Format{fp.F32, fp.F64, fp.BF16} {
		for _, text := range subjects(subject.Precise, 45, 15*i) {
			tried := newTrial(t, text, format, 500)
			if tried == nil || len(tried.Params) == 0 {
				continue
			}
			specialised, err := tried.Candidate().Library.Specialize(tried.Kernel, kernel.Target{Format: format})
			if err != nil {
				t.Fatal(err)
			}
			if specialised.Cost.Size > largest {
				continue
			}
			code := source(t, paste.WGSL, paste.Options{Formats: []fp.Format{format}, Real: realsOf(text)}, text)
			t.Run(fmt.Sprint(tried.Name, " ", format), func(t *testing.T) {
				statements, outputs := tried.inWGSL()
				tried.check(t, gputest.RunStatements(t, code, statements, tried.in, outputs))
			})
		}
	}
}
