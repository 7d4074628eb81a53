package fp_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/truth/oracle"
)

func TestFormatsMatchTheirStandards(t *testing.T) {
	type description struct {
		name                                       string
		width, precision, minExponent, maxExponent int
		largest, minNormal, smallest, eps          float64
		hasInfinity                                bool
	}
	standards := []description{
		{"e4m3", 8, 4, -6, 8, 448, 0x1p-6, 0x1p-9, 0x1p-3, false},
		{"e5m2", 8, 3, -14, 15, 57344, 0x1p-14, 0x1p-16, 0x1p-2, true},
		{"f16", 16, 11, -14, 15, 65504, 0x1p-14, 0x1p-24, 0x1p-10, true},
		{"bf16", 16, 8, -126, 127, 0x1.fep127, 0x1p-126, 0x1p-133, 0x1p-7, true},
		{"f32", 32, 24, -126, 127, math.MaxFloat32, 0x1p-126, 0x1p-149, 0x1p-23, true},
		{"f64", 64, 53, -1022, 1023, math.MaxFloat64, 0x1p-1022, 0x1p-1074, 0x1p-52, true},
	}
	for i, want := range standards {
		f := fp.Formats()[i]
		got := description{
			f.String(), f.Width(), f.Precision(), f.MinExponent(), f.MaxExponent(),
			f.Float64(f.Max()), f.Float64(f.MinNormal()), f.Float64(1), f.Float64(f.Eps()), f.HasInfinity(),
		}
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestClassifiers(t *testing.T) {
	inEachFormat(t, func(t *testing.T, f fp.Format) {
		minNormal := math.Ldexp(1, f.MinExponent())
		eachValue(f, 10_000, func(x uint64) {
			v := oracle.Decode(f, x)
			size := math.Abs(v)
			got := [...]bool{f.IsNaN(x), f.IsInf(x), f.IsFinite(x), f.IsNormal(x), f.IsSubnormal(x), f.IsZero(x), f.SignBit(x)}
			want := [...]bool{
				math.IsNaN(v), math.IsInf(v, 0), size <= math.MaxFloat64, size >= minNormal && size <= math.MaxFloat64,
				size > 0 && size < minNormal, v == 0, math.Signbit(v),
			}
			if got != want {
				t.Fatalf("%#x: NaN, infinite, finite, normal, subnormal, zero and negative are %v, want %v", x, got, want)
			}
		})
	})
}

func TestFormatNames(t *testing.T) {
	text, err := json.Marshal(fp.Formats())
	if err != nil || string(text) != `["e4m3","e5m2","f16","bf16","f32","f64"]` {
		t.Fatalf("the formats marshal to %s, %v", text, err)
	}
	var formats []fp.Format
	if err := json.Unmarshal(text, &formats); err != nil || !slices.Equal(formats, fp.Formats()) {
		t.Errorf("they read back as %v, %v", formats, err)
	}
	for name, want := range map[string]fp.Format{"F32": fp.F32, " float64 ": fp.F64, "half": fp.F16, "BFloat16": fp.BF16} {
		if got, err := fp.ParseFormat(name); got != want {
			t.Errorf("ParseFormat(%q) = %v, %v; want %v", name, got, err, want)
		}
	}

	kept := fp.F16
	err = json.Unmarshal([]byte(`"fp8"`), &kept)
	if err == nil || !strings.Contains(err.Error(), `"fp8"; choose e4m3, e5m2`) || kept != fp.F16 {
		t.Errorf("fp8 gives %v and the error %v; want no change, and an error that lists the choices", kept, err)
	}
	if text, err := json.Marshal(fp.Format(0)); err == nil {
		t.Errorf("the zero Format marshals to %s, want an error", text)
	}
}
