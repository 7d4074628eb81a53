package fp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The sizes that [NewFormat] takes. f32 holds every value of such a format.
const (
	MinExponentBits = 2
	MaxExponentBits = 8
	MinFractionBits = 1
	MaxFractionBits = 23
)

// named has each format with its own name, and then those that NumPy, PyTorch, ml_dtypes, C and IEEE 754 use. The usual
// six come first.
var named = [...]struct {
	Format
	name, others string
}{
	{E4M3, "e4m3", "e4m3fn float8_e4m3fn"},
	{E5M2, "e5m2", "float8_e5m2"},
	{F16, "f16", "float16 fp16 binary16 half complex32"},
	{BF16, "bf16", "bfloat16"},
	{F32, "f32", "float32 fp32 binary32 single complex64"},
	{F64, "f64", "float64 fp64 binary64 double complex128"},
	{TF32, "tf32", "tensorfloat32"},
	{E4M3FNUZ, "e4m3fnuz", "float8_e4m3fnuz"},
	{E5M2FNUZ, "e5m2fnuz", "float8_e5m2fnuz"},
	{E2M1FN, "e2m1fn", "float4_e2m1fn"},
	{E2M3FN, "e2m3fn", "float6_e2m3fn"},
	{E3M2FN, "e3m2fn", "float6_e3m2fn"},
	{3<<exponentBitsShift | 4, "e3m4", "float8_e3m4"},
	{4<<exponentBitsShift | 3, "e4m3ieee", "float8_e4m3"},
}

// Formats returns the usual six formats, narrowest first.
func Formats() []Format { return NamedFormats()[:6:6] }

// NamedFormats returns the usual six formats, and then the others that hardware or libraries have.
func NamedFormats() []Format {
	all := make([]Format, len(named))
	for i, row := range named {
		all[i] = row.Format
	}
	return all
}

// AllFormats returns every format: the named ones, and then the rest of those that [NewFormat] makes.
func AllFormats() []Format {
	all := NamedFormats()
	for exponentBits := MinExponentBits; exponentBits <= MaxExponentBits; exponentBits++ {
		for fractionBits := MinFractionBits; fractionBits <= MaxFractionBits; fractionBits++ {
			if f, _ := NewFormat(exponentBits, fractionBits); !slices.Contains(all[:len(named)], f) {
				all = append(all, f)
			}
		}
	}
	return all
}

// NewFormat returns the format that has fields of these sizes, and IEEE 754's infinities and NaNs.
func NewFormat(exponentBits, fractionBits int) (Format, error) {
	if !hasSizes(exponentBits, fractionBits) {
		return 0, fmt.Errorf("a format has %d to %d exponent bits and %d to %d fraction bits, not %d and %d",
			MinExponentBits, MaxExponentBits, MinFractionBits, MaxFractionBits, exponentBits, fractionBits)
	}
	return Format(exponentBits<<exponentBitsShift | fractionBits), nil
}

func hasSizes(exponentBits, fractionBits int) bool {
	return MinExponentBits <= exponentBits && exponentBits <= MaxExponentBits && MinFractionBits <= fractionBits && fractionBits <= MaxFractionBits
}

// IsValid reports whether f is one of [AllFormats].
func (f Format) IsValid() bool {
	for i := range named {
		if named[i].Format == f {
			return true
		}
	}
	return hasSizes(int(f>>exponentBitsShift), int(f&0xff))
}

// IsNarrow reports whether f is a format that Go lacks: any but f32 and f64.
func (f Format) IsNarrow() bool { return f != F32 && f != F64 && f.IsValid() }

// ParseFormat returns the format with this name, in either case. It also knows the usual other names, such as
// float32, half and float8_e4m3fnuz. Apart from e4m3, eXmY is NewFormat(X, Y).
func ParseFormat(name string) (Format, error) {
	key := strings.ToLower(strings.TrimSpace(name))
	for _, row := range named {
		if key == row.name || slices.Contains(strings.Fields(row.others), key) {
			return row.Format, nil
		}
	}
	sizes, isSized := strings.CutPrefix(key, "e")
	x, y, _ := strings.Cut(sizes, "m")
	exponentBits, errX := strconv.ParseUint(x, 10, 16)
	fractionBits, errY := strconv.ParseUint(y, 10, 16)
	if !isSized || errX != nil || errY != nil {
		var own []string
		for _, row := range named {
			own = append(own, row.name)
		}
		return 0, fmt.Errorf("unknown format %.40q; choose %s, or eXmY for X exponent bits and Y fraction bits", name, strings.Join(own, ", "))
	}
	f, err := NewFormat(int(exponentBits), int(fractionBits))
	if err != nil {
		return 0, fmt.Errorf("unknown format %.40q: %w", name, err)
	}
	return f, nil
}

// String returns the format's name, such as "bf16" or "e3m2".
func (f Format) String() string {
	for i := range named {
		if named[i].Format == f {
			return named[i].name
		}
	}
	if !f.IsValid() {
		return fmt.Sprintf("Format(%#x)", uint32(f))
	}
	return "e" + strconv.Itoa(f.ExponentBits()) + "m" + strconv.Itoa(f.Precision()-1)
}

// MarshalText returns the format's name. It fails for a value that is not a format.
func (f Format) MarshalText() ([]byte, error) {
	if !f.IsValid() {
		return nil, fmt.Errorf("%v is not a floating-point format", f)
	}
	return []byte(f.String()), nil
}

// UnmarshalText reads a name as [ParseFormat] does.
func (f *Format) UnmarshalText(name []byte) error {
	parsed, err := ParseFormat(string(name))
	if err != nil {
		return err
	}
	*f = parsed
	return nil
}
