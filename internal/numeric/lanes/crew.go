package lanes

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// Chunk is how many elements a worker takes at once. It bounds how long the garbage collector waits for assembly.
	Chunk = 1 << 14
	// leastShare is enough elements of the cheapest function to outweigh waking a core.
	leastShare = 1 << 16
)

// WorkersFor returns how many cores should share slices of a length.
func WorkersFor(length int) int {
	if length < 2*leastShare {
		return 1
	}
	return min(runtime.GOMAXPROCS(0), length/leastShare)
}

// A Job is work on a range of elements, in any order.
type Job interface{ Do(start, end int) }

// A Crew shares one job at a time among the cores. A package keeps one for each type of job, so that sharing allocates
// nothing. Its goroutines end with the job.
type Crew[J Job] struct {
	busy    sync.Mutex
	help    func() // a go statement allocates unless its function value is ready made and takes no arguments
	job     J
	length  int
	taken   atomic.Int64
	helpers sync.WaitGroup
}

// Share does a job on the elements from 0 to length, a Chunk at a time.
func (c *Crew[J]) Share(job J, length, workers int) {
	// If another call has the crew, the cores are in use already.
	if workers == 1 || !c.busy.TryLock() {
		for start := 0; start < length; start += Chunk {
			job.Do(start, min(start+Chunk, length))
		}
		return
	}
	defer c.busy.Unlock()
	if c.help == nil {
		c.help = func() {
			c.work()
			c.helpers.Done()
		}
	}
	c.job, c.length = job, length
	c.taken.Store(0)
	c.helpers.Add(workers - 1)
	for range workers - 1 {
		go c.help()
	}
	c.work()
	c.helpers.Wait()
	c.job = *new(J) // so that the caller's memory can be freed
}

func (c *Crew[J]) work() {
	for {
		start := c.taken.Add(Chunk) - Chunk
		if start >= int64(c.length) {
			return
		}
		c.job.Do(int(start), min(int(start)+Chunk, c.length))
	}
}
