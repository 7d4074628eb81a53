package emit

import "github.com/argand/argand/internal/kernel"

// body returns the function's statements as they are best written for a GPU.
func (p *printer) body() *kernel.Node {
	return p.withoutBranches(p.withModifiers(narrowed(p.source.Body)))
}

// withArgs returns a copy of a node, with each of its operands rewritten. Inlined, it would add kilobytes to the page.
//
//go:noinline
func withArgs(n *kernel.Node, rewrite func(*kernel.Node) *kernel.Node) *kernel.Node {
	copied := *n
	copied.Args = make([]*kernel.Node, len(n.Args))
	for i, arg := range n.Args {
		copied.Args[i] = rewrite(arg)
	}
	return &copied
}

// written returns the local that a statement declares or assigns as a whole, if it does.
func written(statement *kernel.Node) string {
	if statement.Op == kernel.Declare {
		return statement.Name
	}
	return assignsLocal(statement)
}

// markLocals finds the locals that only ever hold values with some property, which may depend on the marks so far. A
// parameter is never marked.
func markLocals(body *kernel.Node, marked map[string]bool, has func(value *kernel.Node) bool) {
	for again := true; again; {
		again = false
		body.Walk(func(n *kernel.Node) {
			if local := written(n); local != "" {
				was, seen := marked[local]
				is := (was || !seen && n.Op == kernel.Declare) && has(n.Args[len(n.Args)-1])
				marked[local], again = is, again || was && !is
			}
		})
	}
}
