package reduce

import (
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
)

// A block of terms is added in float64 without rounding, by one pass over it for each window of sizes. Ordinary data fits
// one window.
//
// Let a window's terms be below 2^top, and let a lane take at most 2^9 of them. The coarse part of a bin starts at
// 1.5·2^(top+11) and moves by about 2^(top+9) at most, so it keeps the last place 2^(top−41), and what it gains is found
// exactly by subtraction. The rest of each term is at most half of that place, so the fine part stays within 2^(top−33). That
// part is thus exact if every term is a multiple of 2^(top−86), as a term of p bits is if it is at least 2^(top−87+p).
//
// What a product of two float64 values loses is below 2^(top−53), and a multiple of 2^−106 of the window's low end. It has a
// bin of its own, 2^53 times as fine, which is exact if the window is 33 binades wide, as for a term of 54 bits.
const (
	blockParts   = 4 << 9
	anchorHeight = 11
	binBits      = 87
	lossBits     = 53

	// Within 2^±900 no anchor overflows, and no loss underflows.
	farthest = 900
	// With more windows than this, adding one term at a time is as quick.
	mostWindows = 10
	// A shorter block does not repay setting up the bins and emptying them.
	shortestBlock = 32
	// Every fold takes whole vectors of a block that is a multiple of this.
	vectorParts = 8
)

// tallies are the state of a fold in memory: a tally for each lane.
type tallies struct{ coarse, fine, coarseLoss, fineLoss, low, high [4]float64 }

// scratch is the memory of the folds, which their callers cannot keep on the stack.
type scratch struct {
	tallies tallies
	extents [2][4]float64 // or twice as many float32
}

// folds are the routines for one type: for a block with several windows, and then for a block with one.
type folds struct{ extent, term, product, imaginary, imaginaryConj *lanes.Routine }

var (
	folds32 = [2]folds{
		{&extentF32, &foldTermF32, &foldProductF32, &foldImaginaryPartF32, &foldImaginaryPartConjF32},
		{&extentF32, &foldTermF32, &foldEveryProductF32, &foldEveryImaginaryPartF32, &foldEveryImaginaryPartConjF32},
	}
	folds64 = [2]folds{
		{&extentF64, &foldTermF64, &foldProductF64, &foldImaginaryPartF64, &foldImaginaryPartConjF64},
		{&extentF64, &foldTermF64, &foldEveryProductF64, &foldEveryImaginaryPartF64, &foldEveryImaginaryPartConjF64},
	}
)

// addBlock adds the terms of at most blockParts parts, and a multiple of vectorParts. It adds nothing, and returns false, if
// one is not finite or their sizes are too extreme. It does not note the signs of terms that are zero or cancel.
func (t terms[T]) addBlock(total *ComplexSum, room *scratch) bool {
	choices, bits := &folds32, fp.Precision[T]()
	if fp.IsF64[T]() {
		choices = &folds64
	}
	fold := &choices[0]
	largest, least := extentOf(fold.extent, room, t.x)
	if t.form.hasProducts() {
		yLargest, yLeast := largest, least
		if &t.x[0] != &t.y[0] {
			yLargest, yLeast = extentOf(fold.extent, room, t.y)
		}
		largest, least, bits = largest*yLargest, least*yLeast, min(2*bits, lossBits+1)
	}
	width := binBits - bits
	// If an operand is all zeros, its least size is infinite. One window then looks for NaNs.
	top := max(fp.Exponent(largest)+1, width-farthest)
	bottom := min(fp.Exponent(least), top-1)
	if top > farthest || bottom < max(-farthest, top-mostWindows*width) {
		return false
	}
	if top-width <= bottom {
		fold = &choices[1]
	}
	for ; top > bottom; top -= width {
		if !t.addWindow(total, room, fold, top, width) {
			return false // a NaN is in every window, so this is the first
		}
	}
	return true
}

// extentOf returns the largest size among x, and a value just below the least that is not zero.
func extentOf[T fp.Float](fold *lanes.Routine, room *scratch, x []T) (largest, least float64) {
	state := unsafe.Slice((*T)(unsafe.Pointer(&room.extents)), 2*fold.Lanes)
	largests, leasts := state[:fold.Lanes], state[fold.Lanes:]
	for lane := range largests {
		largests[lane], leasts[lane] = 0, fp.Inf[T]()
	}
	fold.Run(unsafe.Pointer(&room.extents), unsafe.Pointer(&x[0]), nil, nil, len(x))
	most, fewest := largests[0], leasts[0]
	for lane := range largests {
		most, fewest = max(most, largests[lane]), min(fewest, leasts[lane])
	}
	return float64(most), float64(fewest)
}

// addWindow adds the terms from 2^(top−width) up to 2^top. A fold over the parts has real ones in its even lanes, and
// imaginary ones, or their products, in its odd lanes.
func (t terms[T]) addWindow(total *ComplexSum, room *scratch, fold *folds, top, width int32) bool {
	anchor, lossAnchor := fp.Scale(1.5, top+anchorHeight), fp.Scale(1.5, top+anchorHeight-lossBits)
	each := func(x float64) [4]float64 { return [4]float64{x, x, x, x} }
	empty := tallies{coarse: each(anchor), coarseLoss: each(lossAnchor), low: each(fp.Scale(1.0, top-width)), high: each(fp.Scale(1.0, top))}
	add := func(routine *lanes.Routine, n int, even, odd *Sum, oddSign float64) bool {
		state := &room.tallies
		*state = empty
		routine.Run(unsafe.Pointer(state), unsafe.Pointer(&t.x[0]), unsafe.Pointer(unsafe.SliceData(t.y)), nil, n)
		if fp.IsNaN(state.coarse[0] + state.coarse[1] + state.coarse[2] + state.coarse[3]) {
			return false
		}
		for lane := range state.coarse {
			sum, sign := even, 1.0
			if lane&1 == 1 {
				sum, sign = odd, oddSign
			}
			for _, x := range [...]float64{state.coarse[lane] - anchor, state.fine[lane], state.coarseLoss[lane] - lossAnchor, state.fineLoss[lane]} {
				if x != 0 {
					sum.deposit(split(sign * x))
				}
			}
		}
		return true
	}
	re, im, n := &total[0], &total[1], len(t.x)
	switch t.form {
	case RealTerms:
		return add(fold.term, n, re, re, 1)
	case ComplexTerms:
		return add(fold.term, n, re, im, 1)
	case RealProducts:
		return add(fold.product, n, re, re, 1)
	case ComplexProducts:
		return add(fold.product, n, re, re, -1) && add(fold.imaginary, n/2, im, im, 1)
	}
	return add(fold.product, n, re, re, 1) && add(fold.imaginaryConj, n/2, im, im, 1)
}
