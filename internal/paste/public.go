package paste

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/kernel/pass"
	"github.com/argand/argand/internal/kernel/tidy"
	"github.com/argand/argand/internal/subject"
)

// stem returns a function's public name, less what tells its formats apart.
func (w *Writer) stem(function subject.Function) string {
	stem := w.prefix + emit.ASCII(function.Name)
	if w.language == GLSL && strings.Contains(stem+"_", "__") { // which it reserves
		return w.prefix + strings.ReplaceAll(emit.ASCII(function.Name), "_", "u5f")
	}
	return stem
}

// claim gives a function or a type a public name.
func (w *Writer) claim(functionOrType any, name, owner string) {
	if other, taken := w.owners[name]; taken {
		w.err = cmp.Or(w.err, fmt.Errorf("%s and %s would both declare %s; rename a formula", other, owner, name))
	}
	w.owners[name] = owner
	w.unit.Name(functionOrType, name)
}

// A conversion gives the values of a public function other types than its callee has.
type conversion struct {
	typeOf          func(value subject.Value, inside kernel.Type) kernel.Type
	inward, outward func(to kernel.Type, n *kernel.Node) *kernel.Node
}

var unconverted = conversion{
	func(_ subject.Value, inside kernel.Type) kernel.Type { return inside },
	func(_ kernel.Type, n *kernel.Node) *kernel.Node { return n }, func(_ kernel.Type, n *kernel.Node) *kernel.Node { return n },
}

// publish declares a public function, and returns it. That is the callee itself if it has the right form and no other name.
func (w *Writer) publish(name string, function subject.Function, format fp.Format, callee *kernel.Function, by *conversion) *kernel.Function {
	code := callee
	isNamed := slices.ContainsFunc(w.entries, func(e Entry) bool { return e.code == callee })
	if by != nil || len(function.Results) > 1 || isNamed || slices.ContainsFunc(callee.Params, pass.IsCopied) {
		code = w.wrapper(name, function, callee, *cmp.Or(by, &unconverted))
	}
	w.claim(code, name, function.Name)
	w.entries = append(w.entries, Entry{Name: name, Bound: function.Bound.Text, function: function, format: format, code: code})
	return code
}

// wrapper returns a function that only calls another. Several results get a struct that is named after it.
func (w *Writer) wrapper(name string, function subject.Function, callee *kernel.Function, by conversion) *kernel.Function {
	wrapper := &kernel.Function{Name: name, Body: kernel.NewNode(kernel.Block, "")}
	call := &kernel.Node{Op: kernel.Call, Type: callee.Result, Callee: callee}
	for i, value := range function.Params {
		inside := callee.Params[i].Type
		param := kernel.Field{Name: value.Name, Type: by.typeOf(value, inside)}
		wrapper.Params, call.Args = append(wrapper.Params, param), append(call.Args, by.inward(inside, kernel.NewLocal(param.Name, param.Type)))
	}
	var result *kernel.Node
	hold := func() *kernel.Node {
		wrapper.Body.Args = []*kernel.Node{{Op: kernel.Declare, Name: "result#", Args: []*kernel.Node{call}}}
		return kernel.NewLocal("result#", call.Type)
	}
	switch {
	case len(function.Results) == 1 && (w.language != C || call.Type.IsScalar() || call.Type == w.tidier.Complex(call.Type.Members()[0])):
		result = by.outward(by.typeOf(function.Results[0], call.Type), call)
	case len(function.Results) == 1: // a user's scheme, whose results are not called re and im
		held := hold()
		result = kernel.NewNode(kernel.Compose, w.tidier.Complex(call.Type.Members()[0]), tidy.Member(held, 0), tidy.Member(held, 1))
	default:
		held := hold()
		var fields []kernel.Field
		var values []*kernel.Node
		for i, value := range function.Results {
			member := tidy.Member(held, i)
			fields = append(fields, kernel.Field{Name: value.Name, Type: by.typeOf(value, member.Type)})
			values = append(values, by.outward(fields[i].Type, member))
		}
		result = kernel.NewNode(kernel.Compose, kernel.StructOf("public."+name, fields), values...)
		w.claim(result.Type, name+"_result", function.Name)
	}
	wrapper.Result, wrapper.Body.Args = result.Type, append(wrapper.Body.Args, kernel.NewNode(kernel.Return, "", result))
	return wrapper
}
