package probe

import (
	"testing"

	"github.com/argand/argand/internal/gputest"
)

func TestSoftwareAdaptersAreTrusted(t *testing.T) {
	device := gputest.Open(t)
	verdict, err := Trust(t.Context(), device)
	t.Logf("%v: %+v", device.Info(), verdict)
	if err != nil || device.Info().Software && len(verdict.Faults) > 0 {
		t.Errorf("got %+v, %v", verdict, err)
	}
}
