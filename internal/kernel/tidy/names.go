package tidy

import (
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// isHolder reports whether the front end made a local, for the several results of a call.
func isHolder(name string) bool { return kernel.SourceName(name) == "results" }

// nameTemporaries names, for what they hold, those of the front end's locals that are left.
func (t *Tidier) nameTemporaries(body *kernel.Node) {
	body.Walk(func(block *kernel.Node) {
		for i, n := range block.Args {
			if n.Op != kernel.Declare {
				continue
			}
			switch l := t.localAt(block, i); {
			case isHolder(l.name):
				t.rename(n, l.holderName(), l.scope...)
			case !l.isForAssignment():
			case l.value.Op == kernel.Local:
				t.rename(n, "old"+capitalised(kernel.SourceName(l.value.Name)), l.scope...)
			default:
				t.rename(n, "new"+capitalised(kernel.SourceName(l.name)), l.scope...)
			}
		}
	})
}

const longestName = 20

// holderName is made of the two variables that the holder is taken apart into, or else of its function's name.
func (l local) holderName() string {
	var parts []string
	takesApart := func(n *kernel.Node) bool { return isPart(n) && n.Args[0].Name == l.name }
	for _, n := range l.scope {
		if n.Op == kernel.Declare && takesApart(n.Args[0]) {
			parts = append(parts, kernel.SourceName(n.Name))
		} else if n.Op == kernel.Assign && takesApart(n.Args[1]) {
			parts = append(parts, kernel.SourceName(n.Args[0].Root().Name))
		}
	}
	if len(parts) == 2 && mentions(l.name, l.scope...) == 2 && parts[0] != parts[1] {
		if len(parts[0]+parts[1]) == 2 {
			return parts[0] + parts[1]
		}
		if name := parts[0] + "And" + capitalised(parts[1]); len(name) <= longestName {
			return name
		}
	}
	if l.value.Op != kernel.Call {
		return "parts"
	}
	letters := []rune(unqualified(l.value.Callee.Name))
	return strings.TrimSuffix(strings.ToLower(string(letters[:1]))+string(letters[1:]), "Of")
}
