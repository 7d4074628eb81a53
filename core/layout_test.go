package core

import (
	"slices"
	"strings"
	"testing"
	"unsafe"
)

func TestViewsShareMemory(t *testing.T) {
	single, double := []complex64{1 + 2i, 3 + 4i}, []complex128{1 + 2i, 3 + 4i}
	View64(single)[1].Im = 5
	View128(double)[0].Re = 6
	if !slices.Equal(AsComplex64(View64(single)), []complex64{1 + 2i, 3 + 5i}) || &AsComplex128(View128(double))[0] != &double[0] {
		t.Errorf("after writing through views: %v and %v", single, double)
	}
	parts := AsParts(View128(double))
	paired, err := ViewParts(parts[1:3])
	if !slices.Equal(parts, []float64{6, 2, 3, 4}) || err != nil || !slices.Equal(paired, []Complex[float64]{{2, 3}}) {
		t.Errorf("the parts are %v, and the middle two pair up as %v, %v", parts, paired, err)
	}
	again, err := ViewBits[Complex[float32]](AsBytes(View64(single)))
	if err != nil || len(again) != 2 || &again[0] != &View64(single)[0] {
		t.Errorf("through bytes: %v, %v", again, err)
	}
	halves, err := ViewBits[Narrow[F16]]([]uint16{0x3c00, 0xc000})
	if err != nil || !slices.Equal(halves, []Narrow[F16]{NewNarrow[F16](1, -2)}) {
		t.Errorf("from encodings: %v, %v", halves, err)
	}
	if bytes := AsBytes([]Narrow[E5M2]{NewNarrow[E5M2](1, -2)}); !slices.Equal(bytes, []byte{0x3c, 0xc0}) {
		t.Errorf("an e5m2 number is stored as %x", bytes)
	}
	if empty, err := ViewBits[Complex[float64]]([]byte(nil)); len(View64(nil))+len(empty) != 0 || err != nil {
		t.Errorf("empty views: %v, %v", empty, err)
	}
}

func TestViewsThatDoNotFit(t *testing.T) {
	bytes := AsBytes(MakeAligned[Complex[float32]](3))
	_, odd := ViewParts([]float32{1, 2, 3})
	_, ragged := ViewBits[Complex[float32]](bytes[:12])
	_, shifted := ViewBits[Complex[float32]](bytes[1:9])
	for want, err := range map[string]error{"3 parts": odd, "12 bytes": ragged, "multiple of 4 bytes": shifted} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error %v does not mention %q", err, want)
		}
	}
}

func TestMakeAligned(t *testing.T) {
	checkAligned[Complex[float32]](t, 8)
	checkAligned[Complex[float64]](t, 16)
	checkAligned[Narrow[BF16]](t, 4)
	checkAligned[Narrow[E4M3]](t, 2)
}

func checkAligned[Z Number[Z]](t *testing.T, size uintptr) {
	for n := range 300 {
		s := MakeAligned[Z](n)
		if len(s) != n || cap(s) != n || n > 0 && (unsafe.Sizeof(s[0]) != size || addressOf(s)%size != 0) {
			t.Fatalf("%T of %d: length %d, capacity %d, at %#x", s, n, len(s), cap(s), addressOf(s))
		}
	}
}
