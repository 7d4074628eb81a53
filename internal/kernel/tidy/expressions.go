package tidy

import (
	"slices"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
)

// A simplifier rewrites the expressions of one function.
type simplifier struct {
	*Tidier
	parts map[string]*kernel.Node // the locals that are a field of another, where neither changes
}

func (t *Tidier) simplified(body *kernel.Node) *kernel.Node {
	s, assigned := simplifier{t, map[string]*kernel.Node{}}, body.Assigned()
	body.Walk(func(n *kernel.Node) {
		if n.Op == kernel.Declare && isPart(n.Args[0]) && !assigned[n.Name] && !assigned[n.Args[0].Args[0].Name] {
			s.parts[n.Name] = n.Args[0]
		}
	})
	return body.Rewrite(s.simplify)
}

func isPart(n *kernel.Node) bool { return n.Op == kernel.Member && n.Args[0].Op == kernel.Local }

func (s simplifier) simplify(n *kernel.Node) *kernel.Node {
	if len(n.Args) == 0 {
		return n
	}
	x := n.Args[0]
	switch n.Op {
	case kernel.Compose:
		return s.recomposed(n)
	case kernel.Member:
		if x.Op == kernel.Compose {
			return x.Args[n.Value]
		}
	case kernel.Convert, kernel.ToWord, kernel.FromWord:
		return s.converted(n)
	case kernel.AndNot:
		if mask := n.Args[1]; mask.Op == kernel.Constant {
			return kernel.NewNode(kernel.And, n.Type, x, integer(n.Type, ^mask.Value))
		}
	case kernel.Add, kernel.Sub:
		return withOneConstant(n)
	case kernel.If:
		if len(n.Args[1].Args) == 0 && x.Op != kernel.Not {
			return kernel.NewNode(kernel.If, "", kernel.NewNode(kernel.Not, kernel.Bool, x), n.Args[2], n.Args[1])
		}
	case kernel.Assign:
		return withWholeVector(n)
	case kernel.Block:
		return kernel.NewNode(kernel.Block, "", slices.DeleteFunc(slices.Clone(n.Args), changesNothing)...)
	}
	return n
}

func changesNothing(n *kernel.Node) bool {
	return n.Op == kernel.Assign && n.Args[0].Op == kernel.Local && isLocal(n.Args[1], n.Args[0].Name)
}

// recomposed returns the struct that a Compose only puts together again, if there is one.
func (s simplifier) recomposed(n *kernel.Node) *kernel.Node {
	var whole *kernel.Node
	for i, part := range n.Args {
		if part.Op == kernel.Local && s.parts[part.Name] != nil {
			part = s.parts[part.Name]
		}
		if !isPart(part) || part.Value != uint64(i) || part.Args[0].Type != n.Type || whole != nil && whole.Name != part.Args[0].Name {
			return n
		}
		whole = part.Args[0]
	}
	return cloned(whole)
}

func (s simplifier) converted(n *kernel.Node) *kernel.Node {
	x := n.Args[0]
	isInteger := func(n *kernel.Node) bool { return !n.Type.IsFloat() }
	switch {
	case s.Type(x.Type) == n.Type:
		return x
	case n.Op == kernel.FromWord && x.Op == kernel.ToWord && x.Args[0].Type == n.Type:
		return x.Args[0]
	case n.Op == kernel.ToWord && x.Op == kernel.Constant:
		return kernel.NewConstant(n.Type, x.Value)
	case n.Op != kernel.Convert || !isInteger(n) || !isInteger(x):
	case x.Op == kernel.Constant && x.Type == kernel.I32:
		return integer(n.Type, uint64(int32(x.Value)))
	case x.Op == kernel.Constant:
		return integer(n.Type, x.Value)
	case x.Op == kernel.Convert && isInteger(x.Args[0]) && (!n.Type.IsWide() || x.Type.IsWide()): // the first conversion changes no bit that stays
		return s.converted(kernel.NewNode(kernel.Convert, n.Type, x.Args[0]))
	}
	return n
}

func integer(t kernel.Type, bits uint64) *kernel.Node {
	if !t.IsWide() {
		bits = uint64(uint32(bits))
	}
	return kernel.NewConstant(t, bits)
}

// withOneConstant turns x + 1 − 127 into x − 126.
func withOneConstant(n *kernel.Node) *kernel.Node {
	addend := func(n *kernel.Node) (value int64, is bool) {
		if n.Op != kernel.Add && n.Op != kernel.Sub || n.Type.IsFloat() || n.Args[1].Op != kernel.Constant {
			return 0, false
		}
		if value = int64(n.Args[1].Value); !n.Type.IsWide() {
			value = int64(int32(value))
		}
		if n.Op == kernel.Sub {
			value = -value
		}
		return value, value > -1<<30 && value < 1<<30
	}
	outer, isConstant := addend(n)
	inner, isNested := addend(n.Args[0])
	x, sum := n.Args[0], outer
	if isNested {
		x, sum = x.Args[0], outer+inner
	}
	switch {
	case !isConstant:
		return n
	case sum == 0:
		return x
	case sum < 0:
		return kernel.NewNode(kernel.Sub, n.Type, x, integer(n.Type, uint64(-sum)))
	}
	return kernel.NewNode(kernel.Add, n.Type, x, integer(n.Type, uint64(sum)))
}

// withWholeVector rewrites an assignment to two components of a vector, which WGSL lacks.
func withWholeVector(n *kernel.Node) *kernel.Node {
	place := n.Args[0]
	if place.Op != kernel.Member || !place.Type.IsWide() || !emit.IsVector(place.Args[0].Type) {
		return n
	}
	vector := place.Args[0]
	parts := []*kernel.Node{Member(cloned(vector), 0), Member(cloned(vector), 1)}
	parts[place.Value] = n.Args[1]
	return kernel.NewNode(kernel.Assign, "", vector, kernel.NewNode(kernel.Compose, vector.Type, parts...))
}
