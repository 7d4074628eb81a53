package run

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Progress is called between slices of work, on the caller's goroutine. It may be nil.
type Progress = func(done, total uint64)

// Chunk is how many rows a core takes at once: few enough that their columns stay in its cache.
const Chunk = 512

// Workers returns the number of cores, or fewer if there are not the rows to keep them busy.
func Workers(rows uint64) int { return int(min(uint64(runtime.GOMAXPROCS(0)), rows/Chunk+1)) }

// Share hands the rows from 0 up to total to some workers, a Chunk at a time, in slices between which it reports progress
// and looks at the context.
func Share(ctx context.Context, workers int, total uint64, progress Progress, work func(worker int, first, count uint64) error) error {
	smallest := uint64(Chunk * workers)
	return Paced(ctx, total, smallest, smallest<<16, progress, func(first, count uint64) error {
		return Each(workers, count, Chunk, func(worker int, at, count uint64) error { return work(worker, first+at, count) })
	})
}

// Each hands the items from 0 up to total to some workers, so many at a time. Each worker is a goroutine, and meets its
// items in ascending order. After a failure no more are handed out.
func Each(workers int, total, atOnce uint64, work func(worker int, first, count uint64) error) error {
	var taken atomic.Uint64
	var group sync.WaitGroup
	errs := make([]error, workers)
	for worker := range workers {
		group.Go(func() {
			for first := taken.Add(atOnce) - atOnce; first < total; first = taken.Add(atOnce) - atOnce {
				if err := work(worker, first, min(atOnce, total-first)); err != nil {
					errs[worker] = err
					taken.Store(total)
				}
			}
		})
	}
	group.Wait()
	return cmp.Or(errs...)
}

// sliceTime is about the longest that work goes on without a look at the context and a report of progress.
const sliceTime = 60 * time.Millisecond

// Paced does the work for the items from 0 up to total, in slices that it sizes by the clock. Each but the last is a
// power of two from smallest to largest.
func Paced(ctx context.Context, total, smallest, largest uint64, progress Progress, work func(first, count uint64) error) error {
	size, quickest := smallest, sliceTime
	for done := uint64(0); done < total; {
		if err := ctx.Err(); err != nil {
			return err
		}
		start, count := time.Now(), min(size, total-done)
		if err := work(done, count); err != nil {
			return err
		}
		// A slice has a fixed cost too, which in a browser can near sliceTime. Slices grow until they outweigh it.
		took := time.Since(start)
		quickest = min(quickest, took)
		switch aim := max(sliceTime, 4*quickest); {
		case took < aim/8:
			size *= 4
		case took < aim*2/3:
			size *= 2
		case took > 2*aim:
			size /= 2
		}
		size = min(max(size, smallest), largest)
		done += count
		if progress != nil {
			progress(done, total)
		}
	}
	return ctx.Err()
}
