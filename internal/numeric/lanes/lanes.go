// Package lanes applies a function to slices: by its vector code where the processor has AVX2 and FMA, by its scalar code
// for the elements which that leaves, and on all cores if the slices are long. Package internal/kernel/vector prints the
// vector code from the scalar code's source.
package lanes

import (
	"math/bits"
	"sync"
	"unsafe"
)

// Block is the number of elements on which a Routine reports at once.
const Block = 64

// stretch is how many elements skip a routine that has left much of a block.
const stretch = 4096

// A Routine is vector code, as vector.Routine describes it. In a build without assembly it is the zero value.
type Routine struct {
	Run   func(dst, x, y, z unsafe.Pointer, n int) (done int, left uint64)
	Lanes int
}

// Slices are the starts of the result and of up to three operands. The result may be one of those.
type Slices [4]unsafe.Pointer

// A Kernel is one function in one type.
type Kernel struct {
	// Sizes has the bytes in an element of each of the Slices, and 0 for those that are not used.
	Sizes [4]int
	// Each routine takes the elements that the one before leaves, and Scalar those that the last one does.
	Routines []*Routine
	Scalar   func(at Slices, n int)
}

// From returns the slices without their first elements. They must have more than those.
func (k *Kernel) From(at Slices, first int) Slices {
	return Slices{
		unsafe.Add(at[0], first*k.Sizes[0]), unsafe.Add(at[1], first*k.Sizes[1]),
		unsafe.Add(at[2], first*k.Sizes[2]), unsafe.Add(at[3], first*k.Sizes[3]),
	}
}

// Apply computes n elements on this core. Assembly cannot be preempted, so n should be at most Chunk.
func (k *Kernel) Apply(at Slices, n int) {
	if !HasVectors {
		k.Scalar(at, n)
		return
	}
	k.apply(k.Routines, at, n)
}

func (k *Kernel) apply(routines []*Routine, at Slices, n int) {
	start := 0
	for len(routines) > 0 && n-start >= routines[0].Lanes {
		from := k.From(at, start)
		done, left := routines[0].Run(from[0], from[1], from[2], from[3], (n-start)&-routines[0].Lanes)
		if left != 0 {
			k.finish(routines[1:], k.From(from, (done-1)&-Block), left)
		}
		start += done
		// Such data tends to go on, and packing it would cost more than the next routine does.
		if bits.OnesCount64(left) >= Block/8 && len(routines) > 1 && start < n {
			ahead := min(n-start, stretch)
			k.apply(routines[1:], k.From(at, start), ahead)
			start += ahead
		}
	}
	if start < n {
		k.Scalar(k.From(at, start), n-start)
	}
}

// packed has room for a block of each slice.
type packed [4][Block]complex128

var spare = sync.Pool{New: func() any { return new(packed) }}

// finish computes the chosen elements of a block. For another routine they are packed side by side.
func (k *Kernel) finish(routines []*Routine, at Slices, chosen uint64) {
	if len(routines) == 0 || chosen&(chosen-1) == 0 {
		for ; chosen != 0; chosen &= chosen - 1 {
			k.Scalar(k.From(at, bits.TrailingZeros64(chosen)), 1)
		}
		return
	}
	room := spare.Get().(*packed)
	var together Slices
	// Repeating the last one fills the last vector.
	count := (bits.OnesCount64(chosen) + routines[0].Lanes - 1) & -routines[0].Lanes
	for i, size := range k.Sizes {
		together[i] = unsafe.Pointer(&room[i])
		for place, rest := 0, chosen; i > 0 && size > 0 && place < count; place++ {
			move(unsafe.Add(together[i], place*size), unsafe.Add(at[i], bits.TrailingZeros64(rest)*size), size)
			if next := rest & (rest - 1); next != 0 {
				rest = next
			}
		}
	}
	k.apply(routines, together, count)
	for place, size := 0, k.Sizes[0]; chosen != 0; place, chosen = place+1, chosen&(chosen-1) {
		move(unsafe.Add(at[0], bits.TrailingZeros64(chosen)*size), unsafe.Add(together[0], place*size), size)
	}
	spare.Put(room)
}

func move(to, from unsafe.Pointer, size int) {
	switch size {
	case 4:
		*(*[1]uint32)(to) = *(*[1]uint32)(from)
	case 8:
		*(*[2]uint32)(to) = *(*[2]uint32)(from)
	default:
		*(*[4]uint32)(to) = *(*[4]uint32)(from)
	}
}
