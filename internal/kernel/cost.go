package kernel

// Cost estimates a function in a shader, in 32-bit instructions with every call inlined and every branch taken.
type Cost struct {
	Size float64 // each loop counted once: what the compiler's time depends on
	Work float64 // each loop counted by its trips: what the running time depends on
}

// wideFactor is what holding 64 bits in two words multiplies a cost by.
const wideFactor = 3

// CostOf returns the cost of specialised code.
func (a Arithmetic) CostOf(n *Node) Cost {
	own := a.OwnCost(n)
	cost := Cost{own, own}
	if n.Op == Call {
		cost = n.Callee.Cost
	}
	for _, arg := range n.Args {
		part := a.CostOf(arg)
		cost.Size += part.Size
		cost.Work += part.Work
	}
	if n.Op == For {
		cost.Work *= float64(n.Value)
	}
	return cost
}

// OwnCost returns the cost of a node, without its operands and its callee.
func (a Arithmetic) OwnCost(n *Node) float64 {
	switch n.Op {
	case Block, Constant, Local, Table, Member, Compose, Call, Return:
		return 0
	case Zero:
		return float64(len(n.Type.Scalars()))
	case Declare, Assign:
		return float64(len(n.Args[len(n.Args)-1].Type.Scalars()) - 1)
	case Index:
		if n.Args[1].Op == Constant {
			return 0
		}
		return float64(2 * len(n.Args[0].Type.Scalars())) // lavapipe compares the index with each place
	case If, For, Break, Continue:
		return 2
	}
	operand := n.Args[0].Type
	cost := 1.0
	isSoft := func(t Type) bool {
		return t.IsFloat() && (!a.IsNative(t) || n.Op == Scale || n.Op == FMA && a.UnfusedFMA)
	}
	if isSoft(operand) || isSoft(n.Type) {
		cost = max(n.Op.Facts().softCost, 1)
	}
	if operand.IsWide() {
		cost *= wideFactor
	}
	return cost
}
