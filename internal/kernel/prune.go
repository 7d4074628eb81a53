package kernel

import "slices"

// prune removes the locals that nothing reads, and the statements that this leaves empty.
func prune(body *Node) {
	for removed := true; removed; {
		read := map[string]bool{}
		noteReads(body, read)
		removed = false
		body.Walk(func(n *Node) {
			if n.Op == Block {
				before := len(n.Args)
				n.Args = slices.DeleteFunc(n.Args, func(statement *Node) bool { return isDead(statement, read) })
				removed = removed || len(n.Args) < before
			}
		})
	}
}

func noteReads(n *Node, read map[string]bool) {
	if n.Op == Local {
		read[n.Name] = true
	}
	for i, operand := range n.Args {
		if isOverwritten := i == 0 && n.Op == Assign && operand.Op == Local; !isOverwritten {
			noteReads(operand, read)
		}
	}
}

func isDead(statement *Node, read map[string]bool) bool {
	switch statement.Op {
	case Declare:
		return !read[statement.Name]
	case Assign:
		return !read[statement.Args[0].Root().Name]
	case If:
		return len(statement.Args[1].Args)+len(statement.Args[2].Args) == 0
	case For:
		return statement.Value == 0 || len(statement.Args) == 0 || len(statement.Args[3].Args) == 0
	}
	return false
}
