package main

import (
	"fmt"
	"go/format"
	"maps"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject"
)

const vectorsFolder = "internal/numeric/vectors"

// vectorised names the functions of the catalogue that package vectors has.
const vectorised = `add sub mul div neg fabs fma sqrt rsqrt cbrt rcbrt hypot exp exp2 exp10 expm1 log log2 log10 log1p pow
	sin cos tan sinpi cospi tanpi asin acos atan atan2 sinh cosh tanh asinh acosh atanh
	cmplx creal cimag cneg conj cadd csub cadd_real csub_real real_csub cmul_real cdiv_real cmuladd_real
	cabs carg cpolar csqrt crsqrt cexp cexpm1 clog clog10 clog1p cpow cpow_real
	csin ccos ctan casin cacos catan csinh ccosh ctanh casinh cacosh catanh`

const kernelsLayout = generatedHeading + `package vectors

import (
"unsafe"

"` + modulePath + `core/precise"
"` + modulePath + `internal/numeric/cmath"
"` + modulePath + `internal/numeric/lanes"
"` + modulePath + `internal/numeric/operators"
)

// Find returns the function with this name in the kernel library, or nil.
func Find(kernel string) *Function {
switch kernel {
%s}
return nil
}
%s`

// vectorFiles returns all vector code, and the Go that leads to it, by the files' paths.
func vectorFiles(library *kernel.Library) (map[string][]byte, error) {
	var routines []routine
	var cases, kernels strings.Builder
	for name := range strings.FieldsSeq(vectorised) {
		f, err := subject.Lookup(name, subject.Precise)
		if err != nil {
			return nil, err
		}
		variable := strings.ToUpper(name[:1]) + name[1:]
		if first, second, isTwo := strings.Cut(variable, "_"); isTwo {
			variable = first + strings.ToUpper(second[:1]) + second[1:]
		}
		fmt.Fprintf(&cases, "case %q:\nreturn &%s\n", f.Kernel, variable)
		fmt.Fprintf(&kernels, "\nvar %s = Function{\n", variable)
		for _, format := range []fp.Format{fp.F32, fp.F64} {
			r := routine{variable: fmt.Sprint(name[:1], variable[1:], "F", format.Width()), function: f.Kernel, format: format}
			for _, param := range f.Params {
				r.operands = append(r.operands, param.Kind.Scalars())
			}
			routines = append(routines, r)
			kernels.WriteString(kernelOf(r, f.Results[0].Kind.Scalars()))
		}
		kernels.WriteString("}\n")
	}
	files, err := assemblyFiles(library, vectorsFolder, routines)
	if err != nil {
		return nil, err
	}
	singles, err := singleFiles(library)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, singles)
	for folder, routines := range exactRoutines {
		more, err := assemblyFiles(library, folder, routines)
		if err != nil {
			return nil, err
		}
		maps.Copy(files, more)
	}
	files[vectorsFolder+"/kernels.go"], err = format.Source(fmt.Appendf(nil, kernelsLayout, &cases, &kernels))
	return files, err
}

// kernelOf returns the field of a vectors.Function that has a routine and its scalar loop.
func kernelOf(r routine, resultParts int) string {
	width := r.format.Width()
	var sizes, names, slices []string
	var parts [4][]string
	for i, count := range append([]int{resultParts}, r.operands...) {
		name := []string{"dst", "x", "y", "z"}[i]
		sizes, names = append(sizes, fmt.Sprint(count*width/8)), append(names, name)
		slices = append(slices, fmt.Sprintf("unsafe.Slice((*[%d]float%d)(at[%d]), n)", count, width, i))
		for part := range count {
			parts[i] = append(parts[i], fmt.Sprintf("%s[i][%d]", name, part))
		}
	}
	const layout = "F%d: lanes.Kernel{Sizes: [4]int{%s}, Routines: []*lanes.Routine{&%s}, Scalar: func(at lanes.Slices, n int) {\n" +
		"%s := %s\nfor i := range n {\n%s = %s(%s)\n}\n}},\n"
	return fmt.Sprintf(layout, width, list("%s", sizes), r.variable, list("%s", names), list("%s", slices), list("%s", parts[0]), r.function,
		list("%s", append(append(parts[1], parts[2]...), parts[3]...)))
}
