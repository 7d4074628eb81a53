package plan

import (
	"math"
	"math/bits"
)

// An Adapter is what can be afforded on a WebGPU adapter. Sizes and work are in the instructions of kernel.Cost.
type Adapter struct {
	// SizeLimit is the largest function that is worth compiling as it stands. A larger one is better interpreted.
	SizeLimit float64
	// Work is that of one dispatch: some tens of milliseconds.
	Work float64
	// SlicesPerWait is how many such dispatches are queued between two waits. A wait is what lets a cancellation take
	// effect, but it idles the device for up to a millisecond, in which a large GPU gets through several.
	SlicesPerWait int

	// TunedRows is how many rows repay the probe and the longer shader of the tuned quotient. No map has as many, so a
	// page's first pictures wait for neither.
	TunedRows uint64
	// FusedRows is how many repay a study's own shader, which takes some tenths of a second to compile. It spares a row
	// some 100 bytes of traffic: about 100 ns on lavapipe, and 2 ns where memory moves 50 GB a second.
	FusedRows uint64
	// BatchRows is how many rows the buffers of a study hold.
	BatchRows uint64
	// TimedBytes is the size of a benchmark's arrays. Zero is the least that will do.
	TimedBytes int

	// MostTrips is how many trips an invocation's loops may make in all.
	MostTrips float64
	// LanesRunInOrder says that one thread runs a workgroup's lanes, one after another.
	LanesRunInOrder bool
}

const (
	// MostRows rows of f64 operands fill the largest buffer that every adapter can bind.
	MostRows = 1 << 22
	// Endless is the rows of a job that may be repeated any number of times, as a call on arrays is.
	Endless = 1 << 62
	// Never is more rows than any job has.
	Never = math.MaxUint64
)

// For returns what a GPU can afford, or a software adapter.
//
// A software adapter has no fused fma and may run both sides of a branch, so it gains little by the tuned quotient. It is
// bound by its arithmetic at any size of array. lavapipe silently ends an invocation's loops after 65,535 trips.
func For(software bool) Adapter {
	if software {
		return Adapter{
			SizeLimit: 6000, Work: 1 << 28, SlicesPerWait: 1, TunedRows: Never, FusedRows: 1 << 22, BatchRows: MostRows / 16,
			MostTrips: 65535, LanesRunInOrder: true,
		}
	}
	return Adapter{
		SizeLimit: 100_000, Work: 1 << 35, SlicesPerWait: 8, TunedRows: 1 << 24, FusedRows: 1 << 28, BatchRows: MostRows,
		TimedBytes: 384 << 20, MostTrips: math.Inf(1),
	}
}

// Lanes returns how many invocations of this much work, besides loading and storing, fit in a dispatch.
func (a Adapter) Lanes(work float64) int {
	const loadAndStore = 50
	return int(a.Work / (work + loadAndStore))
}

// SizeLimitFor returns the size above which a function is better interpreted for so many rows. With enough of them, any
// adapter does well to compile all that a GPU would.
func (a Adapter) SizeLimitFor(rows uint64) float64 {
	if rows >= a.FusedRows {
		return For(false).SizeLimit
	}
	return a.SizeLimit
}

// FirstSlice returns the rows of a job's first slice, for this much work on each. That slice cannot be timed, so it is
// what a software adapter gets through in some tens of milliseconds.
func FirstSlice(work float64) uint64 {
	const firstWork = 1 << 26
	return 1 << min(max(bits.Len64(uint64(firstWork/(work+1)))-1, 8), 15)
}
