package paste

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/kernel/emit/c"
	"github.com/argand/argand/internal/kernel/pass"
	"github.com/argand/argand/internal/kernel/tidy"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
)

// A header has each function on float and on double, under C's names.
type header struct{}

func cFace() (face, emit.Language, []pass.Pass) {
	return header{}, c.New(), slices.Concat([]pass.Pass{onHardware}, pass.ForC, []pass.Pass{pass.KeepDoubles(isUsers)})
}

// isUsers reports whether a function is a formula, or a part of a user's scheme.
func isUsers(f *kernel.Function) bool {
	_, err := library.Builtin().Generic(f.Name)
	return err != nil
}

// quickKernels give the bits of some integer kernels sooner, where there are doubles and an fma. Compiled Go takes the same ones.
// Each row has the one for f32 and the one for f64.
var quickKernels = map[string][2]string{
	"divide.Exact": {"bracket.Quotient64", "bracket.Quotient128"},
	"cmath.Mul":    {"bracket.Product", "bracket.Product"},
	"cmath.MulAdd": {"bracket.ProductPlus", "bracket.ProductPlus"},
	"cmath.Norm":   {"bracket.Norm", "bracket.Norm"},
}

// onHardware turns the body of such an integer kernel into a call of the quick one.
func onHardware(context *pass.Context, body *kernel.Node) *kernel.Node {
	f := context.Function
	names, found := quickKernels[f.Name]
	if !found {
		return body
	}
	name := names[kernel.BoolBits(f.Params[0].Type == kernel.F64)]
	quick, err := context.Entry(name, f.Params[0].Type.Format())
	if err != nil {
		context.Err = err
		return body
	}
	call := &kernel.Node{Op: kernel.Call, Type: quick.Result, Name: name, Callee: quick}
	for _, param := range f.Params {
		call.Args = append(call.Args, kernel.NewLocal(param.Name, param.Type))
	}
	return kernel.NewNode(kernel.Block, "", kernel.NewNode(kernel.Return, "", call))
}

var complexTypes = []struct {
	part         kernel.Type
	name, scalar string
}{{kernel.F32, "cfloat", "float"}, {kernel.F64, "cdouble", "double"}}

func (header) publish(w *Writer, function subject.Function, format fp.Format, implementation *kernel.Function) {
	if len(w.entries) == 0 {
		for _, t := range complexTypes {
			w.claim(w.tidier.Complex(t.part), w.prefix+t.name, "the type")
			w.unit.TypeName(w.tidier.Complex(t.part))
		}
	}
	name := w.stem(function)
	if format == fp.F32 {
		name += "f"
	}
	keeping := unconverted
	keeping.inward = kept
	w.publish(name, function, format, implementation, &keeping).Doc = function.Bound.Text
}

// kept returns an argument behind a barrier. It may be a product of the caller's, which must not be fused with a sum in here.
func kept(t kernel.Type, n *kernel.Node) *kernel.Node {
	switch {
	case t.IsFloat():
		return kernel.NewNode(kernel.Keep, t, n)
	case t.IsStruct():
		part := t.Members()[0]
		return kernel.NewNode(kernel.Compose, t, kept(part, tidy.Member(n, 0)), kept(part, tidy.Member(n, 1)))
	}
	return n
}

const headerNote = `The results have the same bits as in Go, except that one NaN may stand for another, at any level of optimisation and
with contraction on or off. That needs the default rounding mode, with subnormals not flushed. Link with -lm, and for
speed let the compiler use the CPU's fma, as with -march=native.`

const overloadsNote = `

In C++, a complex argument can also be of any type that has real() and imag(). A complex result then has the type of
the first such argument.`

// onlyOfItsPrefix names the cause of what would otherwise be a page of redefinitions.
const onlyOfItsPrefix = `#ifdef PREFIX_impl_taken
#error "Another header has the prefix PREFIX_. Ask Argand for all your functions at once, or give each header a prefix of its own."
#endif
#define PREFIX_impl_taken`

func (header) frame(w *Writer, contents string, declarations []string) string {
	note, templates := headerNote, overloads(w)
	if templates != nil {
		note += overloadsNote
	}
	code := paragraphs([]string{strings.ReplaceAll(onlyOfItsPrefix, "PREFIX_", w.prefix), strings.TrimSpace(c.Preamble)}, declarations, templates)
	// Two different headers must not share a guard, or the second would be dropped without a word.
	digest := fnv.New32a()
	_, _ = digest.Write([]byte(code)) // a hash takes everything
	guard := fmt.Sprintf("ARGAND_H_%08X", digest.Sum32())
	return emit.Comment("Argand (MIT licence). For C99, C++11, CUDA and HIP.\n\n"+contents+"\n"+note) +
		"\n" + paragraphs([]string{"#ifndef " + guard + "\n#define " + guard, code + "\n#endif"})
}

const toComplex = `ARGAND_INLINE PREFIX_NAME PRIVATE_as_NAME(PREFIX_NAME z) {
    return z;
}

template <class Z> ARGAND_INLINE PREFIX_NAME PRIVATE_as_NAME(const Z &z) {
    return PREFIX_NAME{static_cast<SCALAR>(z.real()), static_cast<SCALAR>(z.imag())};
}`

const fromComplex = `// Returns value in the type of z, if that can be made from two parts, and otherwise as it is.
template <class Z, class Value>
ARGAND_INLINE auto PRIVATE_like(const Z &z, Value value, int) -> decltype(Z{+z.real(), +z.imag()}) {
    using Part = decltype(+z.real());
    return Z{static_cast<Part>(value.re), static_cast<Part>(value.im)};
}

template <class Z, class Value> ARGAND_INLINE Value PRIVATE_like(const Z &, Value value, long) {
    return value;
}`

// overloads returns the templates for C++, or nil if no function takes a complex number.
func overloads(w *Writer) (templates []string) {
	for _, entry := range w.entries {
		if text := overload(w, entry); text != "" {
			templates = append(templates, text)
		}
	}
	if templates == nil {
		return nil
	}
	helpers := []string{"#ifdef __cplusplus\nextern \"C++\" { // even where a header of C includes this one"}
	for _, t := range complexTypes {
		helpers = append(helpers, strings.NewReplacer("PREFIX_", w.prefix, "PRIVATE_", w.unit.Prefix, "NAME", t.name, "SCALAR", t.scalar).Replace(toComplex))
	}
	return slices.Concat(helpers, []string{strings.ReplaceAll(fromComplex, "PRIVATE_", w.unit.Prefix)}, templates, []string{"}\n#endif"})
}

func overload(w *Writer, entry Entry) string {
	var classes, params, args []string
	first := ""
	for i, name := range w.unit.Heading(entry.code).Params {
		typeName := w.unit.TypeName(entry.code.Params[i].Type)
		if entry.function.Params[i].Kind != subject.Complex {
			params, args = append(params, typeName+" "+name), append(args, name)
			continue
		}
		if first == "" {
			first = name
		}
		class := strings.TrimSuffix(name, "_") + "_type"
		// The default is the type of an argument in braces.
		classes, params = append(classes, "class "+class+" = "+typeName), append(params, "const "+class+" &"+name)
		args = append(args, w.unit.Prefix+"as_"+strings.TrimPrefix(typeName, w.prefix)+"("+name+")")
	}
	if first == "" {
		return ""
	}
	result, value := w.unit.TypeName(entry.code.Result), entry.Name+"("+strings.Join(args, ", ")+")"
	if len(entry.function.Results) == 1 && entry.function.Results[0].Kind == subject.Complex {
		like := func(value string) string { return w.unit.Prefix + "like(" + first + ", " + value + ", 0)" }
		result, value = "decltype("+like(result+"()")+")", like(value)
	}
	return fmt.Sprintf("template <%s>\nARGAND_INLINE auto %s(%s)\n        -> %s {\n    return %s;\n}",
		strings.Join(classes, ", "), entry.Name, strings.Join(params, ", "), result, value)
}
