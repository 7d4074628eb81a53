//go:build (linux || darwin || windows) && (amd64 || arm64) && !android && !ios

package gpu

import (
	"errors"
	"strings"
	"testing"
)

func (n *native) lose() { n.lib.DeviceDestroy(n.device) }

func TestOnlyOneMajorVersionIsTaken(t *testing.T) {
	if err := checkVersion(0x1b000400, "lib"); err != nil {
		t.Error(err)
	}
	for version, want := range map[uint32]string{0x19000202: "is 25.0.2.2", 0x1d000000: "is 29.0.0.0", 0: "without a version"} {
		if err := checkVersion(version, "lib"); !errors.Is(err, ErrLibraryVersion) || !strings.Contains(err.Error(), want) {
			t.Errorf("%#x: got %v, want %q", version, err, want)
		}
	}
}
