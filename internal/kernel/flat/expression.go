package flat

import "github.com/argand/argand/internal/kernel"

// place is where a value's scalars start: among the registers or in the tables, and perhaps at an offset that is known
// only at run time.
type place struct {
	first   int
	inTable bool
	indexed bool
	offset  int // the register that holds it
}

// value returns the first of the registers that hold an expression's value. They must not be written.
func (b *builder) value(n *kernel.Node) int {
	if n.Op == kernel.Constant {
		return b.constant(n.Value)
	}
	at := b.locate(n)
	if !at.inTable && !at.indexed {
		return at.first
	}
	dest := b.allocate(n.Type)
	b.read(at, n.Type, dest)
	return dest
}

func (b *builder) locate(n *kernel.Node) place {
	switch n.Op {
	case kernel.Local:
		return place{first: b.locals[n.Name]}
	case kernel.Table:
		return place{first: b.table(n.Callee), inTable: true, offset: b.constant(0)}
	case kernel.Member:
		at := b.locate(n.Args[0])
		for _, earlier := range n.Args[0].Type.Members()[:n.Value] {
			at.first += size(earlier)
		}
		return at
	case kernel.Index:
		return b.element(n)
	}
	dest := b.allocate(n.Type)
	b.compute(n, dest)
	return place{first: dest}
}

func (b *builder) element(n *kernel.Node) place {
	at, index, stride := b.locate(n.Args[0]), n.Args[1], size(n.Type)
	if index.Op == kernel.Constant {
		at.first += int(index.Value) * stride
		return at
	}
	length, _ := n.Args[0].Type.Array()
	if counter, known := b.unrolledCounter(index); known {
		at.first += int(min(uint32(counter), uint32(length-1))) * stride
		return at
	}
	offset := b.allocate(kernel.U32)
	update := func(op kernel.Op, x, y int) {
		added := b.add(Operate, offset, 0, x, y)
		b.Instructions[added].Signature = kernel.Signature{
			Op: op, Result: kernel.U32, Operands: [3]kernel.Type{kernel.U32, kernel.U32},
		}
	}
	update(kernel.Min, b.value(index), b.constant(uint64(length-1)))
	if stride > 1 {
		update(kernel.Mul, offset, b.constant(uint64(stride)))
	}
	if at.indexed {
		update(kernel.Add, offset, at.offset)
	}
	at.indexed, at.offset = true, offset
	return at
}

func (b *builder) table(table *kernel.Function) int {
	if _, found := b.tables[table]; !found {
		b.tables[table] = len(b.Tables)
		table.Body.Walk(func(n *kernel.Node) {
			switch n.Op {
			case kernel.Constant:
				b.Tables = append(b.Tables, n.Value)
			case kernel.Zero:
				b.Tables = append(b.Tables, make([]uint64, size(n.Type))...)
			}
		})
	}
	return b.tables[table]
}

func (b *builder) read(at place, t kernel.Type, dest int) {
	for i := range size(t) {
		switch {
		case at.inTable:
			b.add(Lookup, dest+i, at.first+i, at.offset)
		case at.indexed:
			b.add(Load, dest+i, at.first+i, at.offset)
		default:
			b.add(Move, dest+i, 0, at.first+i)
		}
	}
}

// assign returns the first of some registers that then hold the value.
func (b *builder) assign(left, right *kernel.Node) int {
	at := b.locate(left)
	if !at.indexed && right.Op.IsOperation() && right.Op != kernel.AndAlso && right.Op != kernel.OrElse {
		b.compute(right, at.first) // an operation reads all its operands before it writes
		return at.first
	}
	source := b.value(right)
	for i := range size(left.Type) {
		if at.indexed {
			b.add(Store, 0, at.first+i, at.offset, source+i)
		} else {
			b.add(Move, at.first+i, 0, source+i)
		}
	}
	return source
}

// compute puts an expression's value in the registers from dest on.
func (b *builder) compute(n *kernel.Node, dest int) {
	live := b.free
	defer func() { b.free = live }()
	switch n.Op {
	case kernel.Constant, kernel.Zero:
		for i := range size(n.Type) {
			b.add(Move, dest+i, 0, b.constant(n.Value))
		}
	case kernel.Local, kernel.Table, kernel.Member, kernel.Index:
		b.read(b.locate(n), n.Type, dest)
	case kernel.Compose:
		for _, member := range n.Args {
			b.compute(member, dest)
			dest += size(member.Type)
		}
	case kernel.AndAlso, kernel.OrElse:
		b.compute(n.Args[0], dest)
		decided := b.add(JumpUnless, 0, 0, dest)
		if n.Op == kernel.OrElse {
			undecided := decided
			decided = b.add(Jump, 0, 0)
			b.land(undecided)
		}
		b.compute(n.Args[1], dest)
		b.land(decided)
	case kernel.Call:
		args := b.values(n.Args)
		for i, arg := range n.Args {
			b.watch(n, arg, i, args[i])
		}
		b.inline(n.Callee, args, dest)
	default:
		added := b.add(Operate, dest, 0, b.values(n.Args)...)
		operation := &b.Instructions[added]
		operation.Signature = kernel.SignatureOf(n)
		operation.Source, operation.Statement, operation.Function = n, b.statement, b.function
	}
}

func (b *builder) values(nodes []*kernel.Node) []int {
	registers := make([]int, len(nodes))
	for i, n := range nodes {
		registers[i] = b.value(n)
	}
	return registers
}
