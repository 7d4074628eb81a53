package bench

import (
	"bytes"
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/testing/gputest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The rates count on every element being done, to the end of the arrays.
func TestSweepsReachTheLastElement(t *testing.T) {
	device := gputest.Open(t)
	function, err := subject.Lookup("conj", subject.Precise)
	check(t, err)
	w := functionWorkload(function, fp.F32, false)
	conjugates := bytes.Clone(w.samples[0])
	for sign := 7; sign < len(conjugates); sign += 8 {
		conjugates[sign] ^= 0x80
	}
	a, err := GPU{gpu.Guarded(device)}.load(Heat{Bytes: 4 << 20}, w)
	defer a.release()
	check(t, err)
	call := arrays.Call{Plan: gputest.PlanFor(trust.Verdict{}, function, fp.F32), Signature: &function}
	for _, test := range []struct {
		prepare sweeper
		want    []byte
	}{{a.copy, w.samples[0]}, {a.elementwise("conj", "", call), conjugates}} {
		s, err := test.prepare(t.Context())
		check(t, err)
		check(t, s.launch(s.most, 2))
		got := make([]byte, 2<<20)
		check(t, device.Read(t.Context(), a.buffers[1], 0, got))
		if !bytes.Equal(got, bytes.Repeat(test.want, 4)) {
			t.Errorf("%s left some of its %d elements undone", s.name, s.most)
		}
	}
}

func TestAGridHasALaneForEachAndFitsEveryAdapter(t *testing.T) {
	for lanes := arrays.WorkgroupSize; lanes <= 1<<30; lanes *= 2 {
		if g := grid(lanes, 3); g.X*g.Y*arrays.WorkgroupSize != lanes || max(g.X, g.Y) > 65535 || g.Z != 3 {
			t.Errorf("%d lanes get the grid %+v", lanes, g)
		}
	}
}

type idleDevice struct{ gpu.Device }

func (idleDevice) Wait(context.Context) error { return nil }

func TestSlowWorkIsNotGivenTheWholeArrays(t *testing.T) {
	longest := 0
	s := sweep{least: 1, most: 1 << 20, mostPasses: 8, launch: func(count, passes int) error {
		if longest = max(longest, count*passes); count >= 4 {
			time.Sleep(runTime)
		}
		return nil
	}}
	e, err := s.paced(t.Context(), idleDevice{})
	check(t, err)
	if longest > 4 || e.items != longest {
		t.Errorf("a run grew to %d elements, and counts as %d", longest, e.items)
	}
}

// A lateDevice settles each wait on a timer, as Firefox does.
type lateDevice struct{ gpu.Device }

func (lateDevice) Wait(context.Context) error {
	time.Sleep(100 * time.Millisecond)
	return nil
}

func TestASlowWaitIsNotWhatIsTimed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := sweep{least: 1, most: 1 << 20, mostPasses: 8, launch: func(count, passes int) error {
			time.Sleep(time.Duration(count*passes) * time.Millisecond)
			return nil
		}}
		e, err := s.paced(t.Context(), lateDevice{})
		check(t, err)
		if e.items < 900 {
			t.Errorf("a run has %d ms of work beside a wait of 100 ms", e.items)
		}
	})
}
