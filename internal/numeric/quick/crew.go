package quick

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// chunkSize is how many quotients a worker takes at once. Assembly cannot be preempted, so this also bounds how
	// long the garbage collector waits for it.
	chunkSize = 1 << 14
	// leastShare is enough quotients to outweigh waking a core.
	leastShare = 1 << 16
)

func workersFor(length int) int {
	if length < 2*leastShare {
		return 1
	}
	return min(runtime.GOMAXPROCS(0), length/leastShare)
}

// A crew shares one call's slices among the cores. There is one for each type, made ahead, so that a call allocates
// nothing; its goroutines end with the call.
type crew[Z any] struct {
	path path[Z]
	help func() // a go statement allocates unless its function value is ready made and takes no arguments

	busy      sync.Mutex
	dst, x, y []Z
	taken     atomic.Int64
	helpers   sync.WaitGroup
}

func newCrew[Z any](vector func(dst, x, y []Z) int, portable func(dst, x, y []Z)) *crew[Z] {
	c := &crew[Z]{path: path[Z]{vector, portable}}
	c.help = func() {
		c.work()
		c.helpers.Done()
	}
	return c
}

func (c *crew[Z]) divide(dst, x, y []Z, workers int) {
	// If another call has the crew, the cores are in use already.
	if workers == 1 || !c.busy.TryLock() {
		for start := 0; start < len(dst); start += chunkSize {
			c.divideChunk(dst, x, y, start)
		}
		return
	}
	defer c.busy.Unlock()
	c.dst, c.x, c.y = dst, x, y
	c.taken.Store(0)
	c.helpers.Add(workers - 1)
	for range workers - 1 {
		go c.help()
	}
	c.work()
	c.helpers.Wait()
	c.dst, c.x, c.y = nil, nil, nil // so that the caller's memory can be freed
}

func (c *crew[Z]) work() {
	for {
		start := c.taken.Add(chunkSize) - chunkSize
		if start >= int64(len(c.dst)) {
			return
		}
		c.divideChunk(c.dst, c.x, c.y, int(start))
	}
}

func (c *crew[Z]) divideChunk(dst, x, y []Z, start int) {
	end := min(start+chunkSize, len(dst))
	c.path.divide(dst[start:end], x[start:end], y[start:end])
}
