// Package public writes the WGSL functions that users call. A kernel function takes a complex number as two scalars;
// these take it as one vector.
package public

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/subject"
)

// A Writer gathers functions of one tier, with what they need.
type Writer struct {
	shader       *emit.Shader
	prefix       string
	owners       map[string]string // each public name, and the function or formula that it is for
	clash        error
	declarations []string
}

// NewWriter returns a Writer of functions of a library. Its names all begin with the prefix, which ends in an underscore.
func NewWriter(library *kernel.Library, tier subject.Tier, prefix string) *Writer {
	isFast := tier == subject.Fast
	if isFast {
		prefix += "fast_"
	}
	shader := emit.NewShader(library, kernel.Arithmetic{Hardware: isFast}, emit.Options{Prefix: prefix + "impl_", Plain: true})
	return &Writer{shader: shader, prefix: prefix, owners: map[string]string{}}
}

// Text returns the declarations, with an empty line between each two.
func (p *Writer) Text() (string, error) {
	if p.clash != nil {
		return "", p.clash
	}
	return p.shader.Text(strings.Join(p.declarations, "\n\n"))
}

// claim takes a public name for a function.
func (p *Writer) claim(name string, function subject.Function) {
	if owner, taken := p.owners[name]; taken {
		p.clash = fmt.Errorf("%s and %s would both declare %s; rename a formula", owner, function.Name, name)
	}
	p.owners[name] = function.Name
}

// withPlainParams returns a function whose parameters have names that WGSL takes, and that its wrappers do not need.
func withPlainParams(function subject.Function) subject.Function {
	names := []string{"result", "vec2f", "vec4u"}
	own := len(names)
	for _, param := range function.Params {
		names = append(names, param.Name)
	}
	function.Params = slices.Clone(function.Params)
	for i, name := range emit.LocalNames(names...)[own:] {
		function.Params[i].Name = name
	}
	return function
}

// A face is how a public function holds its floats.
type face struct {
	format fp.Format
	native bool // as f32 and vec2f, not as encodings
}

func (f face) isWide(value subject.Value) bool {
	return f.format == fp.F64 && !value.F32 && (value.Kind == subject.Real || value.Kind == subject.Complex)
}

func (f face) typeOf(value subject.Value) string {
	byKind := [...]string{"u32", "vec2u", "i32", "bool"}
	switch {
	case f.native:
		byKind[subject.Real], byKind[subject.Complex] = "f32", "vec2f"
	case f.isWide(value):
		byKind[subject.Real], byKind[subject.Complex] = "vec2u", "vec4u"
	}
	return byKind[value.Kind]
}

// Add writes a function in a format, and returns the signatures of what it declared: none, if it was there already.
func (p *Writer) Add(function subject.Function, format fp.Format) ([]string, error) {
	name := p.prefix + emit.ASCII(function.Name)
	onBits := name + "_" + format.String()
	if p.owners[onBits] == function.Name || function.Tier == subject.Fast && p.owners[name] == function.Name {
		return nil, nil
	}
	function = withPlainParams(function)
	if err := function.Check(format); err != nil {
		return nil, err
	}
	callee, kernelFunction, err := p.shader.Add(function.Kernel, format)
	if err != nil {
		return nil, err
	}
	if function.Tier == subject.Fast {
		return []string{p.wrapKernel(name, function, face{format, true}, callee, kernelFunction.Result)}, nil
	}
	signatures := []string{p.wrapKernel(onBits, function, face{format, false}, callee, kernelFunction.Result)}
	if format == fp.F32 {
		signatures = append(signatures, p.wrapBits(name, function, onBits))
	}
	return signatures, nil
}

func (p *Writer) wrapKernel(name string, function subject.Function, f face, callee string, result kernel.Type) string {
	var args []string
	for _, param := range function.Params {
		switch {
		case param.Kind != subject.Complex:
			args = append(args, param.Name)
		case f.isWide(param):
			args = append(args, param.Name+".xy", param.Name+".zw")
		default:
			args = append(args, param.Name+".x", param.Name+".y")
		}
	}
	scalars := []string{"result"}
	if result.IsStruct() {
		_, fields := result.Struct()
		scalars = nil
		for _, field := range fields {
			scalars = append(scalars, "result."+emit.FieldName(field.Name))
		}
	}
	var results []string
	for _, value := range function.Results {
		text := scalars[0]
		if value.Kind == subject.Complex {
			text = f.typeOf(value) + "(" + scalars[0] + ", " + scalars[1] + ")"
		}
		results, scalars = append(results, text), scalars[value.Kind.Scalars():]
	}
	return p.declare(name, function, f, callee, args, results)
}

// wrapBits writes the function on f32 and vec2f that calls the one on their encodings.
func (p *Writer) wrapBits(name string, function subject.Function, callee string) string {
	native, bits := face{fp.F32, true}, face{fp.F32, false}
	cast := func(to face, value subject.Value, text string) string {
		if native.typeOf(value) == bits.typeOf(value) {
			return text
		}
		return "bitcast<" + to.typeOf(value) + ">(" + text + ")"
	}
	var args, results []string
	for _, param := range function.Params {
		args = append(args, cast(bits, param, param.Name))
	}
	for _, value := range function.Results {
		text := "result"
		if len(function.Results) > 1 {
			text += "." + value.Name
		}
		results = append(results, cast(native, value, text))
	}
	return p.declare(name, function, native, callee, args, results)
}

// declare writes a function, and returns its signature.
func (p *Writer) declare(name string, function subject.Function, f face, callee string, args, results []string) string {
	list := func(values []subject.Value) string {
		var texts []string
		for _, value := range values {
			texts = append(texts, value.Name+": "+f.typeOf(value))
		}
		return strings.Join(texts, ", ")
	}
	resultType, value := f.typeOf(function.Results[0]), results[0]
	summary := resultType
	if len(results) > 1 {
		resultType, summary = name+"_result", "{ "+list(function.Results)+" }"
		value = resultType + "(" + strings.Join(results, ", ") + ")"
		p.claim(resultType, function)
		p.declarations = append(p.declarations, "struct "+resultType+" "+summary)
	}
	call := callee + "(" + strings.Join(args, ", ") + ")"
	body := "let result = " + call + ";\n    return " + value
	if strings.Count(value, "result") == 1 {
		body = "return " + strings.Replace(value, "result", call, 1)
	}
	p.claim(name, function)
	signature := name + "(" + list(function.Params) + ") -> "
	p.declarations = append(p.declarations, fmt.Sprintf("fn %s%s {\n    %s;\n}", signature, resultType, body))
	return signature + summary
}
