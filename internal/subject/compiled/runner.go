package compiled

import (
	"slices"
	"unsafe"

	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/numeric/lanes"
)

// BlockLength is how many elements go through a Tape at once.
const BlockLength = 256

const (
	largestElement = 16
	// A register is longer than a block needs, so that registers do not fall on the same sets of the cache.
	registerBytes = BlockLength*largestElement + 320
)

// A runner is the memory with which one core runs a tape.
type runner struct {
	*Tape
	own, at []unsafe.Pointer // of each value: its register, and where it is for this block
	arrays  [][]byte
	// watched has a copy of each kernel that reads NaNs, which sets leftVectors if an element takes its scalar code. A NaN does.
	watched     map[*lanes.Kernel]*lanes.Kernel
	leftVectors bool

	// Compiled code leaves the sign of a NaN to the processor. Where that sign may have mattered, the column runner computes
	// the element again.
	doubted   [BlockLength]bool
	hasDoubts bool
	again     *column.Runner
	in, out   [][]uint64
}

func (t *Tape) newRunner() *runner {
	r := &runner{Tape: t, own: make([]unsafe.Pointer, len(t.values)), watched: map[*lanes.Kernel]*lanes.Kernel{}}
	memory := unsafe.Pointer(unsafe.SliceData(make([]uint64, t.registers*registerBytes/8+8)))
	memory = unsafe.Add(memory, -uintptr(memory)%64)
	for i, v := range t.values {
		if r.own[i] = unsafe.Add(memory, v.register*registerBytes); v.isNumber {
			r.setScalar(r.own[i], 0, v.bits)
			repeat(bytesAt(r.own[i], BlockLength*v.size), v.size)
		}
	}
	for _, in := range slices.Concat(t.once, t.code) {
		if in.kernel != nil && in.readsNaNs {
			watched := *in.kernel
			watched.Scalar = func(at lanes.Slices, n int) {
				r.leftVectors = true
				in.kernel.Scalar(at, n)
			}
			r.watched[in.kernel] = &watched
		}
	}
	r.at = slices.Clone(r.own)
	return r
}

func bytesAt(start unsafe.Pointer, n int) []byte { return unsafe.Slice((*byte)(start), n) }

// repeat fills an array with copies of its first element.
func repeat(array []byte, size int) {
	for ; size < len(array); size *= 2 {
		copy(array[size:], array[:size])
	}
}

// An Operand is a slice, or one element for a uniform parameter.
type Operand struct {
	Start   unsafe.Pointer
	Element [largestElement]byte
}

// Run computes the elements of dst from start up to end, on this core. dst is one of the operands or apart from them all.
func (t *Tape) Run(dst unsafe.Pointer, operands []Operand, start, end int) error {
	r := t.runners.Get().(*runner)
	defer r.release()
	first, isInPlace := min(BlockLength, end-start), false
	for i, v := range t.values[:t.parameters] {
		if isInPlace = isInPlace || operands[i].Start == dst; v.isUniform {
			array := bytesAt(r.own[i], first*v.size)
			copy(array, operands[i].Element[:v.size])
			repeat(array, v.size)
		}
	}
	r.run(t.once, first)
	doubtsAll, result := r.hasDoubts, t.values[t.result]
	for ; start < end; start += BlockLength {
		n, results := min(BlockLength, end-start), unsafe.Add(dst, start*result.size)
		for i, v := range t.values[:t.parameters] {
			if !v.isUniform {
				r.at[i] = unsafe.Add(operands[i].Start, start*v.size)
			}
		}
		// An element that is computed again needs its operands.
		if !isInPlace && !result.isUniform {
			r.at[t.result] = results
		}
		r.run(t.code, n)
		if r.hasDoubts || doubtsAll {
			if err := r.computeAgain(n, doubtsAll); err != nil {
				return err
			}
		}
		if r.at[t.result] != results {
			copy(bytesAt(results, n*result.size), bytesAt(r.at[t.result], n*result.size))
		}
	}
	return nil
}

// release lets go of the caller's memory.
func (r *runner) release() {
	copy(r.at, r.own)
	clear(r.arrays[:cap(r.arrays)])
	r.runners.Put(r)
}

func (r *runner) run(code []instruction, n int) {
	for i := range code {
		in := &code[i]
		r.leftVectors = in.kernel == nil
		if kernel := in.kernel; kernel != nil {
			at := lanes.Slices{r.at[in.results[0]]}
			for k, arg := range in.args {
				at[1+k] = r.at[arg]
			}
			if in.readsNaNs {
				kernel = r.watched[kernel]
			}
			kernel.Apply(at, n)
		} else {
			r.arrays = r.arrays[:0]
			for _, values := range [...][]int{in.args, in.results} {
				for _, v := range values {
					r.arrays = append(r.arrays, bytesAt(r.at[v], n*r.values[v].size))
				}
			}
			in.loop(r.arrays)
		}
		if in.readsNaNs && r.leftVectors {
			r.doubt(in, n)
		}
	}
}
