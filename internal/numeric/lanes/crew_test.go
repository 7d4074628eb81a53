package lanes

import (
	"runtime"
	"slices"
	"sync"
	"testing"
)

type counting []int32

func (c counting) Do(start, end int) {
	for i := start; i < end; i++ {
		c[i]++
	}
}

func TestCoresDoEachElementOnce(t *testing.T) {
	var crew Crew[counting]
	var callers sync.WaitGroup
	for workers := range 6 {
		callers.Go(func() {
			job := make(counting, 3*Chunk+5)
			if crew.Share(job, len(job), 1+workers); slices.Min(job) != 1 || slices.Max(job) != 1 {
				t.Errorf("%d workers do an element from %d to %d times", 1+workers, slices.Min(job), slices.Max(job))
			}
		})
	}
	callers.Wait()
	if crew.job != nil {
		t.Error("the crew still holds a caller's memory")
	}
	job := make(counting, 3*Chunk)
	for _, workers := range []int{1, 4} {
		if count := testing.AllocsPerRun(10, func() { crew.Share(job, len(job), workers) }); count != 0 {
			t.Errorf("a call with %d workers allocates %v times, want none", workers, count)
		}
	}
}

func TestOnlyLongSlicesWakeOtherCores(t *testing.T) {
	if short, long := WorkersFor(2*leastShare-1), WorkersFor(1<<30); short != 1 || long != runtime.GOMAXPROCS(0) {
		t.Errorf("got %d workers for a short slice and %d for a long one, want 1 and every core", short, long)
	}
}
