package engine

import (
	"context"
	"time"
)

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
