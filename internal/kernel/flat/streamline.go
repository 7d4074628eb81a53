package flat

import "github.com/argand/argand/internal/kernel"

// Streamline returns a program with the results of Flatten's, which is longer but takes fewer steps: short loops are
// unrolled, and the !, && and || of a condition become jumps. So its steps are no longer those of the source.
func Streamline(function *kernel.Function) *Program {
	return flatten(function, builder{streamlined: true})
}

// isShort reports whether counting a loop's trips would be a notable share of its work.
func isShort(loop *kernel.Node) bool {
	const maxTrips, maxWork = 4, 5000 // some fifty operations on floats
	return loop.Value <= maxTrips && kernel.Arithmetic{}.CostOf(loop).Work <= maxWork
}

// unroll repeats a loop's body with the counter as a constant. Specialisation has made the start and the step constants.
func (b *builder) unroll(loop *kernel.Node) {
	counter, next := loop.Args[0].Value, loop.Args[2]
	advance := kernel.Arithmetic{}.Evaluator(kernel.SignatureOf(next))
	b.breaks = nil
	for range loop.Value {
		b.locals[loop.Name], b.continuing = b.constant(counter), nil
		b.block(loop.Args[3])
		b.land(b.continuing...)
		counter = advance(counter, next.Args[1].Value, 0)
	}
}

// unrolledCounter returns the value of an expression that unrolling has made a constant.
func (b *builder) unrolledCounter(n *kernel.Node) (value uint64, known bool) {
	if !b.streamlined || n.Op != kernel.Local || b.locals[n.Name] >= 0 {
		return 0, false
	}
	return b.Constants[^b.locals[n.Name]], true
}

// jumpsUnless tests a condition, and returns the jumps that are taken where it is false.
func (b *builder) jumpsUnless(condition *kernel.Node) []int {
	if b.streamlined {
		switch condition.Op {
		case kernel.Not:
			return b.jumpsIf(condition.Args[0])
		case kernel.AndAlso:
			return append(b.jumpsUnless(condition.Args[0]), b.jumpsUnless(condition.Args[1])...)
		case kernel.OrElse:
			decided := b.jumpsIf(condition.Args[0])
			jumps := b.jumpsUnless(condition.Args[1])
			b.land(decided...)
			return jumps
		}
	}
	holds := b.value(condition)
	b.watch(b.statement, condition, 0, holds)
	return []int{b.add(JumpUnless, 0, 0, holds)}
}

// jumpsIf returns the jumps that are taken where a condition is true.
func (b *builder) jumpsIf(condition *kernel.Node) []int {
	failed := b.jumpsUnless(condition)
	jump := b.add(Jump, 0, 0)
	b.land(failed...)
	return []int{jump}
}
