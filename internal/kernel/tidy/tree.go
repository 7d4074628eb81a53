package tidy

import (
	"slices"
	"strconv"

	"github.com/argand/argand/internal/kernel"
)

// This package changes trees in place, so no node may stand in two places.

func cloned(n *kernel.Node) *kernel.Node {
	out := new(*n)
	out.Args = make([]*kernel.Node, len(n.Args))
	for i, arg := range n.Args {
		out.Args[i] = cloned(arg)
	}
	return out
}

func declaration(local string, value *kernel.Node) *kernel.Node {
	return &kernel.Node{Op: kernel.Declare, Name: local, Args: []*kernel.Node{value}}
}

func isLocal(n *kernel.Node, local string) bool { return n.Op == kernel.Local && n.Name == local }

// count returns how many nodes of some trees have a property.
func count(has func(*kernel.Node) bool, trees ...*kernel.Node) (total int) {
	for _, n := range trees {
		if total += count(has, n.Args...); has(n) {
			total++
		}
	}
	return total
}

// mentions counts the reads and the assignments of a local.
func mentions(local string, trees ...*kernel.Node) int {
	return count(func(n *kernel.Node) bool { return isLocal(n, local) }, trees...)
}

func assigns(local string, trees ...*kernel.Node) bool {
	return count(func(n *kernel.Node) bool { return n.Op == kernel.Assign && n.Args[0].Root().Name == local }, trees...) > 0
}

// size counts operations and calls.
func size(n *kernel.Node) int {
	return count(func(n *kernel.Node) bool { return len(n.Args) > 0 && n.Op != kernel.Member }, n)
}

// isFree reports whether an expression computes nothing, and so can be repeated.
func isFree(n *kernel.Node) bool {
	return count(func(n *kernel.Node) bool { return len(n.Args) > 0 && n.Op != kernel.Member && n.Op != kernel.Compose }, n) == 0
}

func isConstant(n *kernel.Node) bool {
	return isFree(n) && count(func(n *kernel.Node) bool { return n.Op == kernel.Local }, n) == 0
}

// survives reports whether some statements leave the value of an expression as it was.
func survives(value *kernel.Node, statements ...*kernel.Node) bool {
	return count(func(n *kernel.Node) bool { return n.Op == kernel.Local && assigns(n.Name, statements...) }, value) == 0
}

func substitute(local string, value *kernel.Node, trees ...*kernel.Node) {
	for _, n := range trees {
		if isLocal(n, local) {
			*n = *cloned(value)
		} else {
			substitute(local, value, n.Args...)
		}
	}
}

// rename gives a local a new name, in its declaration and in some trees.
func (t *Tidier) rename(declared *kernel.Node, name string, trees ...*kernel.Node) {
	old := declared.Name
	t.renamed++
	declared.Name = name + "#tidy" + strconv.Itoa(t.renamed)
	substitute(old, kernel.NewLocal(declared.Name, declared.Args[0].Type), trees...)
}

// firstMention returns the place of the first statement that mentions a local, or −1.
func firstMention(local string, statements []*kernel.Node) int {
	return slices.IndexFunc(statements, func(n *kernel.Node) bool { return mentions(local, n) > 0 })
}
