package testenv

import "runtime"

// Allocations is testing.AllocsPerRun on two cores, where that leaves one, so that work is shared as it is for users. The
// mean is rounded down, since the runtime now and then makes a goroutine that it cannot reuse.
func Allocations(call func()) uint64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	const calls = 100
	var before, after runtime.MemStats
	for range 2 { // the first round fills the pools
		runtime.ReadMemStats(&before)
		for range calls {
			call()
		}
		runtime.ReadMemStats(&after)
	}
	return (after.Mallocs - before.Mallocs) / calls
}
