package column

import (
	"runtime"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// A view is some lanes of an instruction's registers. Its dest may be one of its operands.
type view struct {
	lanes         []uint8
	dest, x, y, z *register
}

// An operation computes a view's dest. A function that returns one is kept from being inlined, since the compiler
// would then inline nothing into the operation.
type operation func(view)

// operationFor returns the quickest form of an operation. All forms give the bits of its kernel.Evaluator.
func operationFor(s kernel.Signature, arithmetic kernel.Arithmetic) operation {
	if s.Op == kernel.Greater || s.Op == kernel.GreaterEqual {
		s.Op = kernel.Less + s.Op[len(kernel.Greater):] // an operator is its spelling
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
	case f != fp.F32 && f != fp.F64 || arithmetic.LooseDivision:
		return func(v view) { v.evaluate(evaluate) }
	case arithmetic.Flushes(s.Op):
		return flushing(nativeOperation(s.Op, f, evaluate), s)
	}
	return nativeOperation(s.Op, f, evaluate)
}

// countsLanes says that where all lanes are active, a loop counts them off and does not read their list, since a CPU may
// hold back every load until it knows the addresses of the stores before it. The page's download has no room for that.
const countsLanes = runtime.GOARCH != "wasm"

// each calls do for each lane. A call would cost more than most operations do, so this is small enough to be inlined,
// and a function literal with it.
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

// columns returns the registers, having touched each, which takes their checks for nil out of a loop.
func (v view) columns() (dest, x, y, z *register) {
	_, _, _, _ = v.dest[0], v.x[0], v.y[0], v.z[0]
	return v.dest, v.x, v.y, v.z
}

func (v view) evaluate(f kernel.Evaluator) {
	dest, x, y, z := v.columns()
	v.each(func(i int) { dest[i] = f(x[i], y[i], z[i]) })
}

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
