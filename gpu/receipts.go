package gpu

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
)

// receiptWords is the length of the array of receipts in guard.wgsl.
const receiptWords = 32 * 32

// receipts count the workgroups that a device was given, and those that it finished. A driver can drop work without a
// word: wgpu reports a job that Metal's watchdog killed as done.
//
// Dispatches sign the open page. To be checked, that changes places with the spare one, so its count stands still while
// other goroutines go on dispatching.
type receipts struct {
	signing     turn // held from choosing a page until the dispatch is queued
	checking    turn
	open, spare *page
	due         atomic.Bool           // the open page has receipts to check
	missing     atomic.Pointer[error] // once some are
}

// A page's counts run on from check to check, modulo 2^32.
type page struct {
	buffer         Buffer // made when first needed
	given, checked uint32
	isSigned       bool // since it was checked
}

func newReceipts() receipts {
	return receipts{signing: newTurn(), checking: newTurn(), open: new(page), spare: new(page)}
}

func (r *receipts) areDue() bool { return r.due.Load() }

func (r *receipts) expect(device Device, groups Grid, dispatch func(page Buffer) error) error {
	r.signing.take()
	defer r.signing.give()
	if err := r.missing.Load(); err != nil {
		return *err
	}
	p := r.open
	if p.buffer == nil {
		buffer, err := device.NewBuffer(4 * receiptWords)
		if err != nil {
			return err
		}
		p.buffer = buffer
		runtime.AddCleanup(p, Buffer.Release, buffer)
	}
	if err := dispatch(p.buffer); err != nil {
		return err
	}
	p.given += uint32(groups.X * max(groups.Y, 1) * max(groups.Z, 1))
	p.isSigned = true
	r.due.Store(true)
	return nil
}

// settle waits for all that was dispatched before it, and fails if any of that did not run.
func (r *receipts) settle(ctx context.Context, device Device) error {
	if err := r.checking.takeUnless(ctx); err != nil {
		return err
	}
	defer r.checking.give()
	// A check that was cancelled has left its page behind.
	if err := r.checkSpare(ctx, device); err != nil {
		return err
	}
	if err := r.signing.takeUnless(ctx); err != nil {
		return err
	}
	r.open, r.spare = r.spare, r.open
	r.due.Store(false)
	r.signing.give()
	return r.checkSpare(ctx, device)
}

func (r *receipts) checkSpare(ctx context.Context, device Device) error {
	if err := r.missing.Load(); err != nil {
		return *err
	}
	p := r.spare
	if !p.isSigned {
		return nil
	}
	counts := make([]uint32, receiptWords)
	if err := device.Read(ctx, p.buffer, 0, Bytes(counts)); err != nil {
		return err
	}
	var finished uint32
	for _, count := range counts {
		finished += count
	}
	if finished != p.given {
		err := fmt.Errorf("%w: %v finished %d of the last %d workgroups that it was given, and reported no error",
			ErrFault, device.Info(), int32(finished-p.checked), p.given-p.checked)
		r.missing.Store(&err)
		return err
	}
	p.checked, p.isSigned = finished, false
	return nil
}
