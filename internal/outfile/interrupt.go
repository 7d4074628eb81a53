package outfile

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// heldInterrupts delays the signals that end a program until a draft has been removed, and then lets them act.
type heldInterrupts struct {
	signals chan os.Signal
	watcher sync.WaitGroup
	arrived bool
}

func holdInterrupts() *heldInterrupts {
	h := &heldInterrupts{signals: make(chan os.Signal, 1)}
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		if !signal.Ignored(s) {
			signal.Notify(h.signals, s)
		}
	}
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
