package shrink

import "testing"

func TestOnlyNearSegmentsAreJoined(t *testing.T) {
	const (
		before = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01"
		after  = "\x00\x02\x01x"
		// At 1024.
		apart = "\x00\x41\x80\x08\x0b\x01d"
		// "ab" at 64, and "c" at 69.
		given = before + "\x0b\x17\x03" + "\x00\x41\xc0\x00\x0b\x02ab" + "\x00\x41\xc5\x00\x0b\x01c" + apart + after
		want  = before + "\x0b\x14\x02" + "\x00\x41\xc0\x00\x0b\x06ab\x00\x00\x00c" + apart + after
	)
	if got, err := Module([]byte(given), "go1.99.0"); err != nil || string(got) != want {
		t.Errorf("got %q and the error %v, want %q", got, err, want)
	}
	if _, err := Module([]byte(given[:len(given)-10]), "go1.99.0"); err == nil {
		t.Error("half a module was accepted")
	}
	if _, err := Module([]byte(given), "go1.26.0"); err == nil {
		t.Error("a program without the runtime's tables was accepted")
	}
}
