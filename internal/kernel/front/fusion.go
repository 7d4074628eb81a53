package front

import (
	"fmt"
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// checkFusion refuses code in which the Go compiler might fuse a product into a sum, as it does on arm64 and under
// GOAMD64=v3 unless a conversion stands between them. Once calls are inlined a product travels through variables,
// arguments and results, and a division by a constant may become one, so this follows all of those. It ignores the
// order of statements, which can only make it stricter.
func checkFusion(functions []*kernel.Function) error {
	flow := &productFlow{functions: map[string]*kernel.Function{}, origins: map[string]string{}}
	for _, function := range functions {
		flow.functions[function.Name] = function
	}
	for known := -1; known < len(flow.origins) && flow.err == nil; {
		known = len(flow.origins)
		for _, flow.function = range functions {
			flow.follow(flow.function.Body)
		}
	}
	return flow.err
}

type productFlow struct {
	functions map[string]*kernel.Function
	// origins gives, for each variable or field that may hold an unconverted product, where that product is. A variable
	// goes by its function's name and its own, which is empty for a result. A field goes by its struct's name and its own.
	origins  map[string]string
	function *kernel.Function
	line     int
	err      error
}

func (f *productFlow) store(holder, origin string) {
	if origin != "" && f.origins[holder] == "" {
		f.origins[holder] = origin
	}
}

// fieldHolder names a struct's field. Several results are told apart by the function that returns them.
func fieldHolder(record kernel.Type, owner string, i int) string {
	if name, _, _ := strings.Cut(string(record), "{"); name != "" {
		owner = name
	}
	return fmt.Sprint(owner, " field ", i)
}

func isResults(t kernel.Type) bool { return strings.HasPrefix(string(t), "{") }

// holder names what an expression is kept in, if it is kept.
func (f *productFlow) holder(n *kernel.Node) string {
	switch n.Op {
	case kernel.Local:
		return f.function.Name + " " + n.Name
	case kernel.Call:
		return n.Name + " "
	case kernel.Index:
		return f.holder(n.Args[0])
	case kernel.Member:
		return fieldHolder(n.Args[0].Type, f.holder(n.Args[0]), int(n.Value))
	}
	return ""
}

// move notes that a value goes to a holder.
func (f *productFlow) move(holder string, value *kernel.Node) {
	f.store(holder, f.follow(value))
	if !isResults(value.Type) {
		return
	}
	for i := range value.Type.Members() {
		origin := f.origins[fieldHolder(value.Type, f.holder(value), i)]
		if value.Op == kernel.Compose {
			origin = f.follow(value.Args[i])
		}
		f.store(fieldHolder(value.Type, holder, i), origin)
	}
}

// follow returns where an expression's value may be a product from, and otherwise "".
func (f *productFlow) follow(n *kernel.Node) (origin string) {
	switch n.Op {
	case kernel.Block:
		for _, statement := range n.Args {
			f.line = f.function.Line + statement.Line
			f.follow(statement)
		}
		return ""
	case kernel.Declare:
		f.move(f.function.Name+" "+n.Name, n.Args[0])
		return ""
	case kernel.Assign:
		f.move(f.holder(n.Args[0]), n.Args[1])
		return ""
	case kernel.Return:
		f.move(f.function.Name+" ", n.Args[0])
		return ""
	}
	for i, arg := range n.Args {
		from := f.follow(arg)
		switch {
		case from == "":
		case n.Op == kernel.Call && f.functions[n.Name] != nil:
			f.store(n.Name+" "+f.functions[n.Name].Params[i].Name, from)
		case n.Op == kernel.Compose && isResults(n.Type): // move follows these
		case n.Op == kernel.Compose && n.Type.IsStruct():
			f.store(fieldHolder(n.Type, "", i), from)
		case n.Op == kernel.Negate || n.Op == kernel.Compose:
			origin = from
		case (n.Op == kernel.Add || n.Op == kernel.Sub || n.Op == kernel.MulAdd && i == 2) && f.err == nil:
			f.err = &kernel.Error{File: f.function.File, Line: f.line, Reason: fmt.Sprintf(
				"the product at %s reaches this sum, and the Go compiler may fuse the two; convert the product, as in T(x*y)", from)}
		}
	}
	if (n.Op == kernel.Mul || n.Op == kernel.Div && mayBeConstant(n.Args[1])) && f.function.IsFloat(n.Type) {
		return fmt.Sprintf("%s:%d", f.function.File, f.line)
	}
	if holder := f.holder(n); holder != "" {
		return f.origins[holder]
	}
	return origin
}

func mayBeConstant(n *kernel.Node) bool {
	constant := true
	n.Walk(func(part *kernel.Node) { constant = constant && part.Op != kernel.Local })
	return constant
}
