package core

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
)

func TestVerbsMatchGosOwn(t *testing.T) {
	for _, c := range []complex128{1.5 - 2i, 0.1 + 1e21i, complex(nan, -inf), complex(minusZero, 0)} {
		for _, verb := range strings.Fields("%v %+v %g %G %e %.2E %f %8.3f %-8.1F %+08.2f %x %.1X %b %#g") {
			if got, want := fmt.Sprintf(verb, FromComplex128(c)), fmt.Sprintf(verb, c); got != want {
				t.Errorf("f64 %s gives %s, want %s", verb, got, want)
			}
			if got, want := fmt.Sprintf(verb, FromComplex64(complex64(c))), fmt.Sprintf(verb, complex64(c)); got != want {
				t.Errorf("f32 %s gives %s, want %s", verb, got, want)
			}
		}
	}
}

func TestOtherVerbs(t *testing.T) {
	z, half := New[float32](0.1, -2), NewNarrow[F16](0.1, -2)
	for _, row := range [][2]string{
		{fmt.Sprintf("%10s|%q", z, z), `  (0.1-2i)|"(0.1-2i)"`},
		{fmt.Sprintf("%#v", z), "core.Complex[float32]{Re:0.1, Im:-2}"},
		{fmt.Sprintf("%d", z), "%!d(core.Complex[float32]=(0.1-2i))"},
		{fmt.Sprintf("%v %.6f %x", half, half, half), "(0.1-2i) (0.099976-2.000000i) (0x1.998p-04-0x1p+01i)"},
		{fmt.Sprintf("%#v", half), "core.NarrowFromBits[core.F16](0x2e66, 0xc000)"},
		{z.StreamString() + half.StreamString() + New(minusZero, inf).StreamString(), "(0.1,-2)(0.1,-2)(-0,inf)"},
	} {
		if row[0] != row[1] {
			t.Errorf("got %s, want %s", row[0], row[1])
		}
	}
}

type written interface {
	fmt.Stringer
	encoding.TextMarshaler
	StreamString() string
}

func TestEveryFormReadsBack(t *testing.T) {
	checkReadsBack[Complex[float32]](t)
	checkReadsBack[Complex[float64]](t)
	checkReadsBack[Narrow[F16]](t)
	checkReadsBack[Narrow[BF16]](t)
	checkReadsBack[Narrow[E4M3]](t)
	checkReadsBack[Narrow[E5M2]](t)
}

func checkReadsBack[Z interface {
	Number[Z]
	written
}](t *testing.T) {
	f := formatOf[Z]()
	source, parts := cases.NewSource(f, 4), cases.Edges(f)
	for range testenv.Count(400) {
		parts = append(parts, source.Bits())
	}
	for i, re := range parts {
		z := fromEncodings[Z](re, parts[(7*i+1)%len(parts)])
		text, _ := z.MarshalText()
		for _, form := range []string{z.String(), z.StreamString(), string(text), fmt.Sprintf("%x", any(z))} {
			var read, scanned Z
			err := any(&read).(encoding.TextUnmarshaler).UnmarshalText([]byte(form))
			_, scanErr := fmt.Sscan(form, &scanned)
			if err != nil || scanErr != nil || !same(read, z) || !same(scanned, z) {
				t.Fatalf("%v %s is read as %v (%v) and scanned as %v (%v)", f, form, read, err, scanned, scanErr)
			}
		}
		var decoded Z
		data, err := json.Marshal(z)
		if err = errors.Join(err, json.Unmarshal(data, &decoded)); err != nil || !same(decoded, z) {
			t.Fatalf("%v %s is decoded as %v (%v)", f, data, decoded, err)
		}
	}
}

func TestScanningAStream(t *testing.T) {
	stream := strings.NewReader("1.5 (2)\n( 3 , -4 )(5,6)\t7+8i (9-1i) -2j")
	var got []complex128
	var z Complex[float64]
	_, err := fmt.Fscan(stream, &z)
	for ; err == nil; _, err = fmt.Fscan(stream, &z) {
		got = append(got, z.Complex128())
	}
	if want := []complex128{1.5, 2, 3 - 4i, 5 + 6i, 7 + 8i, 9 - 1i, -2i}; !slices.Equal(got, want) || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("scanned %v, until %v", got, err)
	}
	var w Narrow[BF16]
	if _, err := fmt.Sscanf("[1+2i,3]", "[%v,%g]", &z, &w); err != nil || z != New(1.0, 2) || !w.EqualReal(3) {
		t.Errorf("scanned %v and %v (%v)", z, w, err)
	}
}

func TestJSONForms(t *testing.T) {
	for data, want := range map[string]Complex[float32]{
		`{"im": -2, "re": 1.5}`: {1.5, -2}, `{"Re": 1, "IM": 2}`: {1, 2}, `[1.5, "-inf"]`: {1.5, float32(-inf)}, `"(1.5,-2)"`: {1.5, -2}, `3`: {3, 0}, `null`: {7, 7},
		// Just above a tie in f32, and on it once rounded to f64.
		`1.00000005960464477539062500001`: {1 + 0x1p-23, 0},
	} {
		z := New[float32](7, 7)
		if err := json.Unmarshal([]byte(data), &z); err != nil || z != want {
			t.Errorf("%s is decoded as %v (%v), want %v", data, z, err, want)
		}
	}
	if data, err := json.Marshal([]Complex[float64]{{1.5, minusZero}, {-inf, nan}}); string(data) != `[{"re":1.5,"im":-0},{"re":"-inf","im":"nan"}]` {
		t.Errorf("encoded as %s (%v)", data, err)
	}
}

func TestBadTextLeavesTheValueAlone(t *testing.T) {
	z := New[float32](7, 7)
	decode := func(data string) error { return json.Unmarshal([]byte(data), &z) }
	scan := func(format, text string) error {
		_, err := fmt.Sscanf(text, format, &z)
		return err
	}
	_, narrowErr := ParseNarrow[E4M3]("500")
	for _, row := range []struct {
		err  error
		want string
	}{
		{z.UnmarshalText(nil), "missing"},
		{z.UnmarshalText([]byte("(1,2,3)")), `"(1,2,3)" is not a number`},
		{z.UnmarshalText([]byte("1+1e39i")), "out of range for f32"},
		{narrowErr, "out of range for e4m3"},
		{scan("%v", "(1,2"), `"(1,2" is not a number`},
		{scan("%v", "("+strings.Repeat("1", 1<<20)), "longer than the limit"},
		{scan("%d", "1"), "%d cannot scan"},
		{decode(`{"re":1}`), "not a complex number"},
		{decode(`{"re":1,"Re":2}`), "not a complex number"},
		{decode(`{"re":1,"imag":2}`), "not a complex number"},
		{decode(`[1,2,3]`), "not a complex number"},
		{decode(`[1,null]`), "not a complex number"},
		{decode(`true`), "not a complex number"},
		{decode(`[1,"2i"]`), "a real number is needed"},
		{decode(`[1,1e39]`), "out of range"},
	} {
		if row.err == nil || !strings.Contains(row.err.Error(), row.want) {
			t.Errorf("the error %v does not say %q", row.err, row.want)
		}
	}
	if z != New[float32](7, 7) {
		t.Errorf("the value became %v", z)
	}
}
