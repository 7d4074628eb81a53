package pass

import "github.com/argand/argand/internal/kernel"

// converted returns an integer as one of another type.
func converted(t kernel.Type, n *kernel.Node) *kernel.Node {
	switch {
	case n.Type == t:
		return n
	case n.Op == kernel.Constant && !t.IsWide():
		return kernel.NewConstant(t, uint64(uint32(n.Value)))
	}
	return kernel.NewNode(kernel.Convert, t, n)
}

// unmirrored turns x > y into y < x, and x >= y into y <= x.
func unmirrored(n *kernel.Node) *kernel.Node {
	if mirror := n.Op.Facts().Mirrors; mirror != "" {
		return kernel.NewNode(mirror, n.Type, n.Args[1], n.Args[0])
	}
	return n
}

// written returns the local that a statement declares or assigns as a whole, if it does.
func written(statement *kernel.Node) string {
	switch {
	case statement.Op == kernel.Declare:
		return statement.Name
	case statement.Op == kernel.Assign && statement.Args[0].Op == kernel.Local:
		return statement.Args[0].Name
	}
	return ""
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
