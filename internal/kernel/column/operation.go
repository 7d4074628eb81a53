package column

import (
	"runtime"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// The runner applies one instruction to many rows at once. Each row is a lane, and a register holds a value for every
// lane. Once the rows have branched apart, an instruction applies to only some of the lanes.

// A view is what one instruction works on: its registers, and the lanes that take part. An operation must leave the other
// lanes alone, and read a lane's operands before it writes, since dest may be the same register as an operand.
type view struct {
	lanes         []uint8
	dest, x, y, z *register
}

// An operation computes dest from x, y and z, in each lane of a view.
//
// An operation is a function literal, and is quick only if the Go compiler inlines view.each into it. The compiler does
// not do so within a copy of the literal, which it makes when it inlines the function that returns the literal. That is
// why such functions are marked go:noinline.
type operation func(view)

// operationFor returns the quickest way to do an operation: by masks on the encoding, by a table for up to 8 bits,
// by the CPU's own integers or floats, or failing those by its kernel.Evaluator. Every way gives the evaluator's bits.
func operationFor(s kernel.Signature, arithmetic kernel.Arithmetic) operation {
	if mirror := s.Op.Facts().Mirrors; mirror != "" {
		s.Op = mirror
		mirrored := operationFor(s, arithmetic)
		return func(v view) { mirrored(view{v.lanes, v.dest, v.y, v.x, v.z}) }
	}
	f := s.Operands[0].Format()
	if quick := encodingOperation(s.Op, f); quick != nil {
		return quick
	}
	if tabled := tabledOperation(s, arithmetic); tabled != nil {
		return tabled
	}
	evaluate := arithmetic.Evaluator(s)
	switch {
	case f == 0 && !s.Result.IsFloat():
		return integerOperation(s, evaluate)
	case f != fp.F32 && f != fp.F64 || arithmetic.LooseDivision || s.Rounding != fp.Nearest:
		return func(v view) { v.evaluate(evaluate) }
	case arithmetic.Flushes(s.Op):
		return flushing(nativeOperation(s.Op, f, evaluate), s)
	}
	return nativeOperation(s.Op, f, evaluate)
}

// countsLanes gives each a second loop, for the usual case that every lane takes part. It counts from 0 to 255 and does
// not read the list of lanes, which is faster: a CPU may delay a load until it knows the address of every earlier store,
// and an address that comes from the list is known late. WebAssembly does without, to keep the download small.
const countsLanes = runtime.GOARCH != "wasm"

// each calls do for each lane that takes part. Keep it short: the compiler must inline it, and do with it, since a call
// for each lane would cost more than most operations.
func (v view) each(do func(lane int)) {
	if countsLanes && len(v.lanes) == laneCount {
		for lane := range laneCount {
			do(lane)
		}
		return
	}
	for _, lane := range v.lanes {
		do(int(lane))
	}
}

// columns returns the registers. It reads from each first, so that the compiler knows that none is nil, and does not
// check that again for every lane.
func (v view) columns() (dest, x, y, z *register) {
	_, _, _, _ = v.dest[0], v.x[0], v.y[0], v.z[0]
	return v.dest, v.x, v.y, v.z
}

func (v view) evaluate(f kernel.Evaluator) {
	dest, x, y, z := v.columns()
	v.each(func(i int) { dest[i] = f(x[i], y[i], z[i]) })
}

// move copies x to dest, four lanes at a time where it cannot copy the whole register.
func (v view) move() {
	lanes, dest, x := v.lanes, v.dest[:], v.x[:]
	if len(lanes) == laneCount {
		copy(dest, x)
		return
	}
	for ; len(lanes) >= 4; lanes = lanes[4:] {
		i, j, k, l := lanes[0], lanes[1], lanes[2], lanes[3]
		dest[i], dest[j], dest[k], dest[l] = x[i], x[j], x[k], x[l]
	}
	for _, i := range lanes {
		dest[i] = x[i]
	}
}
