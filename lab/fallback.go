package lab

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/study/division"
)

// A standby is the lab on the CPU that takes over from one whose device has failed.
type standby struct {
	cpu     *Lab
	approve func(cause error) bool
	asking  sync.Mutex
	inUse   atomic.Bool
}

// FallBack lets the lab move to the CPU, for good, when its device fails. The study that met the failure then runs again
// there, unless it is about the adapter's own floats. Before the move, approve is told the cause, to pass it on to the
// user; if it returns false, the lab stays and the study fails. Call FallBack before the first study.
func (l *Lab) FallBack(approve func(cause error) bool) {
	if l.device != nil {
		l.standby = &standby{cpu: &Lab{engine: division.CPU{}, schemes: l.schemes}, approve: approve}
	}
}

// current returns the lab that does the work.
func (l *Lab) current() *Lab {
	if l.standby != nil && l.standby.inUse.Load() {
		return l.standby.cpu
	}
	return l
}

// onDevice runs a study where the lab computes. One that is movable would mean the same on the CPU.
func onDevice[Result any](ctx context.Context, l *Lab, movable bool, study func(*Lab) (Result, error)) (Result, error) {
	first := l.current()
	result, err := study(first)
	if first.standby != nil && movable && ctx.Err() == nil && isDeviceFailure(err) && first.standby.takeOver(err) {
		return study(first.standby.cpu)
	}
	return result, err
}

func (s *standby) takeOver(cause error) bool {
	s.asking.Lock()
	defer s.asking.Unlock()
	s.inUse.Store(s.inUse.Load() || s.approve(cause))
	return s.inUse.Load()
}

// isDeviceFailure counts a refused call or shader too, since the lab has checked the request before it makes any.
func isDeviceFailure(err error) bool {
	_, isRefused := errors.AsType[*gpu.CompileError](err)
	return isRefused || errors.Is(err, gpu.ErrFault) || errors.Is(err, gpu.ErrDeviceLost) ||
		errors.Is(err, gpu.ErrOutOfMemory) || errors.Is(err, gpu.ErrInvalid)
}

// A batchRunner runs a method on one batch of a stream, which cannot be read again if the device fails.
type batchRunner func(ctx context.Context, c *contest, m method, columns [][]uint64) ([2][]uint64, error)

func (l *Lab) runBatch(ctx context.Context, c *contest, m method, columns [][]uint64) ([2][]uint64, error) {
	return onDevice(ctx, l, m.arithmetic != Hardware, func(l *Lab) ([2][]uint64, error) { return l.results(ctx, c, m, columns) })
}

// soonest returns the lab that first gives a method's bits on a few rows: the CPU's, which compiles no shader, unless the
// method is about an adapter's own floats.
func (l *Lab) soonest(m method) *Lab {
	if m.arithmetic == Hardware {
		return l
	}
	return New(nil)
}
