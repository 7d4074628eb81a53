package server

import "testing"

func TestOnlyNearSegmentsAreJoined(t *testing.T) {
	const (
		before = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01"
		after  = "\x00\x02\x01x"
		// At 1024, and then back at 1.
		apart = "\x00\x41\x80\x08\x0b\x01d" + "\x00\x41\x01\x0b\x01e"
		// "ab" at 64, and "c" at 69.
		given = before + "\x0b\x1d\x04" + "\x00\x41\xc0\x00\x0b\x02ab" + "\x00\x41\xc5\x00\x0b\x01c" + apart + after
		want  = before + "\x0b\x1a\x03" + "\x00\x41\xc0\x00\x0b\x06ab\x00\x00\x00c" + apart + after
	)
	if got, err := joinSegments([]byte(given)); err != nil || string(got) != want {
		t.Errorf("got %q and the error %v, want %q", got, err, want)
	}
	if _, err := joinSegments([]byte(given[:len(given)-10])); err == nil {
		t.Error("half a module was accepted")
	}
}
