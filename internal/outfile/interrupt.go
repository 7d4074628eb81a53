package outfile

import (
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
)

// Interrupts returns the signals that ask this program to stop, without any that it ignores, as under nohup.
func Interrupts() []os.Signal {
	const hangUp = syscall.Signal(1) // SIGHUP, which has no name under js
	return append(slices.DeleteFunc([]os.Signal{os.Interrupt, hangUp}, signal.Ignored), syscall.SIGTERM)
}

// heldInterrupts delays the signals that end a program until a draft has been removed, and then lets them act.
type heldInterrupts struct {
	signals chan os.Signal
	watcher sync.WaitGroup
	arrived bool
}

func holdInterrupts() *heldInterrupts {
	h := &heldInterrupts{signals: make(chan os.Signal, 1)}
	signal.Notify(h.signals, append(Interrupts(), syscall.SIGQUIT)...)
	return h
}

func (h *heldInterrupts) onArrival(cleanUp func()) {
	h.watcher.Go(func() {
		var s os.Signal
		if s, h.arrived = <-h.signals; !h.arrived {
			return
		}
		cleanUp()
		signal.Stop(h.signals)
		// Where a program cannot signal itself (Windows), the next write to the closed draft fails instead.
		if self, err := os.FindProcess(os.Getpid()); err == nil {
			_ = self.Signal(s)
		}
	})
}

// release reports whether a signal came.
func (h *heldInterrupts) release() bool {
	signal.Stop(h.signals)
	close(h.signals)
	h.watcher.Wait()
	return h.arrived
}
