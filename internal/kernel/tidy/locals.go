package tidy

import (
	"slices"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
)

// mostOperations bounds a statement that is made of two.
const mostOperations = 12

// A local is a declaration, with the statements that can see it.
type local struct {
	*Tidier
	declared *kernel.Node
	name     string
	value    *kernel.Node
	scope    []*kernel.Node
	first    int // the place in scope of its first mention
}

func (t *Tidier) localAt(block *kernel.Node, i int) local {
	n, scope := block.Args[i], slices.Clone(block.Args[i+1:])
	return local{t, n, n.Name, n.Args[0], scope, firstMention(n.Name, scope)}
}

// cleaned applies the rules for locals until none fits. Each takes a statement away, or moves a declaration onwards.
func (t *Tidier) cleaned(f *kernel.Function) *kernel.Function {
	for changed := true; changed; {
		changed, f.Body = false, t.simplified(f.Body)
		f.Body.Walk(func(block *kernel.Node) {
			for i := 0; block.Op == kernel.Block && i < len(block.Args); i++ {
				if block.Args[i].Op != kernel.Declare {
					continue
				}
				if rest, fits := t.localAt(block, i).rewritten(f); fits {
					block.Args, changed = append(block.Args[:i:i], rest...), true
				}
			}
		})
	}
	return f
}

// rewritten returns what stands for a declaration and its scope, if a rule fits.
func (l local) rewritten(f *kernel.Function) (statements []*kernel.Node, fits bool) {
	switch {
	case l.first < 0:
		return l.scope, true
	case assigns(l.name, l.scope...):
		return l.startedLater()
	case l.isForAssignment():
		return l.assignedAtOnce()
	case l.isNeedless(l.IsAnonymous != nil && l.IsAnonymous(f.Name, kernel.SourceName(l.name))) && l.keepsItsValue():
		substitute(l.name, l.value, l.scope...)
		return l.scope, true
	}
	return nil, false
}

// isNeedless reports whether a constant local's name says nothing that its value does not.
func (l local) isNeedless(isAnonymous bool) bool {
	use, isUsedOnce := l.scope[l.first], mentions(l.name, l.scope...) == 1
	switch {
	case l.value.Op == kernel.Local:
		return true
	case isPart(l.value):
		return namesAPart(l.name) || isUsedOnce && (kernel.SourceName(l.name) == l.value.Name || use.Op == kernel.Return && isFree(use.Args[0]))
	case !isUsedOnce:
		return false
	case use.Op == kernel.Return && isLocal(use.Args[0], l.name):
		return true
	}
	return (isAnonymous || isHolder(l.name)) && use.Op != kernel.If && use.Op != kernel.For && size(l.value)+size(use) <= mostOperations
}

// keepsItsValue reports whether the local's value would be the same wherever the local is read.
func (l local) keepsItsValue() bool {
	last := len(l.scope) - 1
	for mentions(l.name, l.scope[last]) == 0 {
		last--
	}
	if l.scope[last].Op == kernel.Assign { // which reads before it writes
		return survives(l.value, l.scope[:last]...)
	}
	return survives(l.value, l.scope[:last+1]...)
}

// isForAssignment reports whether the local holds one value of a parallel assignment, and so is named after its place.
func (l local) isForAssignment() bool {
	use := l.scope[l.first]
	return use.Op == kernel.Assign && isLocal(use.Args[1], l.name) && mentions(l.name, l.scope...) == 1 &&
		kernel.SourceName(use.Args[0].Root().Name) == kernel.SourceName(l.name)
}

// assignedAtOnce does without such a local where the assignments can be put in order.
func (l local) assignedAtOnce() (statements []*kernel.Node, fits bool) {
	use, between := l.scope[l.first], l.scope[:l.first]
	place := use.Args[0]
	isStraight := !slices.ContainsFunc(between, func(n *kernel.Node) bool { return n.Op != kernel.Assign && n.Op != kernel.Declare })
	switch {
	case survives(l.value, between...):
		use.Args[1] = l.value
		return l.scope, true
	case place.Op == kernel.Local && isStraight && mentions(place.Name, between...) == 0:
		use.Args[1] = l.value
		return slices.Concat([]*kernel.Node{use}, between, l.scope[l.first+1:]), true
	}
	return nil, false
}

// startedLater sees that a variable is not given a value, only to be given another.
func (l local) startedLater() (statements []*kernel.Node, fits bool) {
	use, before := l.scope[l.first], l.scope[:l.first]
	switch {
	case use.Op == kernel.Assign && isLocal(use.Args[0], l.name):
		return l.startedByAssignment()
	case use.Op == kernel.Assign && isPart(use.Args[0]) && use.Args[0].Args[0].Name == l.name && mentions(l.name, use) == 1 &&
		l.value.Op == kernel.Compose && survives(l.value, before...):
		l.value.Args[use.Args[0].Value], l.scope[l.first] = use.Args[1], l.declared
		return l.scope, true
	case !isConstant(l.value):
		return nil, false
	case use.Op == kernel.If && l.staysInBranches():
		for _, branch := range use.Args[1:] {
			if mentions(l.name, branch) > 0 {
				branch.Args = slices.Insert(branch.Args, 0, cloned(l.declared))
				l.rename(branch.Args[0], kernel.SourceName(l.name), branch)
			}
		}
		return slices.Insert(l.scope, l.first+1, l.declared), true
	case l.value.Name != emit.Unset && l.isSetBy(use):
		l.declared.Args[0] = &kernel.Node{Op: kernel.Zero, Type: l.value.Type, Name: emit.Unset}
		return slices.Insert(l.scope, l.first, l.declared), true
	}
	// Variables that are first used by one statement stay together, in their order.
	if slices.ContainsFunc(before, func(n *kernel.Node) bool { return n.Op != kernel.Declare || !isConstant(n.Args[0]) }) {
		return slices.Insert(l.scope, l.first, l.declared), true
	}
	return nil, false
}

func (l local) startedByAssignment() (statements []*kernel.Node, fits bool) {
	next := l.scope[l.first].Args[1]
	reads := mentions(l.name, next)
	isShort := isFree(l.value) || l.first == 0 && reads == 1 && size(l.value)+size(next) <= mostOperations
	switch {
	case reads == 0, isShort && survives(l.value, l.scope[:l.first]...):
		substitute(l.name, l.value, next)
		l.scope[l.first] = declaration(l.name, next)
		return l.scope, true
	case l.first == 0:
		l.rename(l.declared, "initial"+capitalised(kernel.SourceName(l.name)), next)
		return slices.Concat([]*kernel.Node{l.declared, declaration(l.name, next)}, l.scope[1:]), true
	}
	return nil, false
}

// staysInBranches reports whether what an if does to the variable is never seen after it.
func (l local) staysInBranches() bool {
	branch := l.scope[l.first]
	escapes := func(side *kernel.Node) bool { return mentions(l.name, side) > 0 && !kernel.Leaves(side) }
	return mentions(l.name, branch.Args[0]) == 0 &&
		(mentions(l.name, l.scope[l.first+1:]...) == 0 || !slices.ContainsFunc(branch.Args[1:], escapes))
}

// isSetBy reports whether every way through a statement assigns the whole variable before it reads any of it.
func (l local) isSetBy(n *kernel.Node) bool {
	switch n.Op {
	case kernel.Assign:
		return isLocal(n.Args[0], l.name) && mentions(l.name, n) == 1
	case kernel.If:
		return mentions(l.name, n.Args[0]) == 0 && l.isSetBy(n.Args[1]) && l.isSetBy(n.Args[2])
	case kernel.Block:
		if first := firstMention(l.name, n.Args); first >= 0 {
			return l.isSetBy(n.Args[first])
		}
		return kernel.Leaves(n)
	}
	return false
}
