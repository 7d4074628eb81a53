package main

import (
	"fmt"
	"go/format"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/vector"
	"github.com/argand/argand/internal/subject"
)

const (
	singlesHeading = generatedHeading + `package single

import (
"` + modulePath + `core/fp"
"` + modulePath + `internal/numeric/cmath"
"` + modulePath + `internal/numeric/lanes"
)
`
	// Its arguments are the name, the parameters, the results, and the body for f64 and for f32.
	singleLayout = `
func %[1]s[T fp.Float](%[2]s T) (%[3]s T) {
if lanes.HasVectors && fp.IsF64[T]() {
%[4]s
} else if lanes.HasVectors {
%[5]s
}
return cmath.%[1]s(%[2]s)
}
`
)

// singleFiles returns the files of package single, by their paths.
func singleFiles(library *kernel.Library) (map[string][]byte, error) {
	file := newVectorFile()
	functions, declared, absent := []byte(singlesHeading), heading("!purego"), heading("!amd64 || purego")
	for _, f := range subject.All(subject.Precise) {
		name, isComplex := strings.CutPrefix(f.Kernel, "cmath.")
		if !isComplex || f.Soft {
			continue
		}
		bodies := map[fp.Format]string{}
		var params, results []string
		for _, format := range []fp.Format{fp.F32, fp.F64} {
			function, err := library.Specialize(f.Kernel, kernel.Target{Format: format})
			if err != nil {
				return nil, err
			}
			routine, float := fmt.Sprint(f.Name, "F", format.Width()), fmt.Sprint("float", format.Width())
			if _, err := file.Add(vector.Routine{Name: routine, Function: function, Single: true}); err != nil {
				return nil, err
			}
			params, results = vector.ArgumentNames[:len(function.Params)], vector.ResultNames[:f.Results[0].Kind.Scalars()]
			signature := fmt.Sprintf("func %s(%s %s) (%s %[3]s, isCommon bool)", routine, list("%s", params), float, list("%s", results))
			declared, absent = fmt.Appendln(declared, signature), fmt.Appendln(absent, signature, "{ return }")
			bodies[format] = fmt.Sprintf("if %s, isCommon := %s(%s); isCommon {\nreturn %s\n}", list("%s", results), routine, list(float+"(%s)", params), list("T(%s)", results))
		}
		functions = fmt.Appendf(functions, singleLayout, name, list("%s", params), list("%s", results), bodies[fp.F64], bodies[fp.F32])
	}
	files := map[string][]byte{"internal/numeric/single/routines_amd64.s": assemblyOf(file)}
	for name, source := range map[string][]byte{"functions.go": functions, "routines_amd64.go": declared, "routines_other.go": absent} {
		formatted, err := format.Source(source)
		if err != nil {
			return nil, err
		}
		files["internal/numeric/single/"+name] = formatted
	}
	return files, nil
}

func heading(constraint string) []byte {
	return []byte(generatedHeading + "//go:build " + constraint + "\n\npackage single\n\n")
}

// list puts each word into a layout, and commas between them.
func list(layout string, words []string) string {
	laidOut := make([]string, len(words))
	for i, word := range words {
		laidOut[i] = fmt.Sprintf(layout, word)
	}
	return strings.Join(laidOut, ", ")
}
