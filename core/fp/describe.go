package fp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/numeric/soft"
)

// formats has each format with its own name, and then those that NumPy, PyTorch, C and IEEE 754 use.
var formats = []struct {
	Format
	names []string
}{
	{E4M3, []string{"e4m3", "e4m3fn", "float8_e4m3fn"}},
	{E5M2, []string{"e5m2", "float8_e5m2"}},
	{F16, []string{"f16", "float16", "fp16", "binary16", "half"}},
	{BF16, []string{"bf16", "bfloat16"}},
	{F32, []string{"f32", "float32", "fp32", "binary32", "single"}},
	{F64, []string{"f64", "float64", "fp64", "binary64", "double"}},
}

// Formats returns the six formats, narrowest first.
func Formats() []Format {
	all := make([]Format, len(formats))
	for i, row := range formats {
		all[i] = row.Format
	}
	return all
}

// ParseFormat returns the format with this name, in either case. It also knows the usual other names, such as
// float32, half and bfloat16.
func ParseFormat(name string) (Format, error) {
	key := strings.ToLower(strings.TrimSpace(name))
	var own []string
	for _, row := range formats {
		if slices.Contains(row.names, key) {
			return row.Format, nil
		}
		own = append(own, row.names[0])
	}
	last := len(own) - 1
	return 0, fmt.Errorf("unknown format %.40q; choose %s or %s", name, strings.Join(own[:last], ", "), own[last])
}

// String returns the format's name, such as "bf16".
func (f Format) String() string {
	for _, row := range formats {
		if row.Format == f {
			return row.names[0]
		}
	}
	return fmt.Sprintf("Format(%#x)", uint32(f))
}

// MarshalText returns the format's name. It fails for a value that is not one of the six formats.
func (f Format) MarshalText() ([]byte, error) {
	if !slices.Contains(Formats(), f) {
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

func (f Format) soft() soft.Format { return soft.Format(f) }

// Width returns the number of bits in an encoding.
func (f Format) Width() int { return int(1 + f.soft().ExponentBits() + f.soft().FractionBits()) }

// Precision returns the number of bits in the significand, the hidden one included.
func (f Format) Precision() int { return int(f.soft().FractionBits()) + 1 }

// MinExponent returns the exponent of the smallest normal value.
func (f Format) MinExponent() int { return 1 - int(f.soft().Bias()) }

// MaxExponent returns the exponent of the largest finite value.
func (f Format) MaxExponent() int { return f.Exponent(f.Max()) }

// HasInfinity reports whether the format has infinities. Only e4m3 has none.
func (f Format) HasInfinity() bool { return f.soft().HasInfinity() }

// Max returns the largest finite value.
func (f Format) Max() uint64 { return f.Inf() - 1 }

// MinNormal returns the smallest positive normal value. The smallest subnormal has the encoding 1.
func (f Format) MinNormal() uint64 { return soft.MinNormal[uint64](f.soft()) }

// Eps returns the gap between 1 and the next value.
func (f Format) Eps() uint64 {
	return uint64(f.soft().Bias()-f.soft().FractionBits()) * f.MinNormal()
}

// Inf returns +∞; in e4m3, which has no infinity, NaN.
func (f Format) Inf() uint64 { return soft.Inf[uint64](f.soft()) }

// NaN returns a quiet NaN.
func (f Format) NaN() uint64 { return soft.NaN[uint64](f.soft()) }

// IsNaN reports whether x is a NaN.
func (f Format) IsNaN(x uint64) bool { return soft.IsNaN(f.soft(), x) }

// IsInf reports whether x is ±∞.
func (f Format) IsInf(x uint64) bool { return soft.IsInf(f.soft(), x) }

// IsFinite reports whether x is neither infinite nor a NaN.
func (f Format) IsFinite(x uint64) bool { return soft.IsFinite(f.soft(), x) }

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func (f Format) IsNormal(x uint64) bool { return soft.IsNormal(f.soft(), x) }

// IsSubnormal reports whether x is not zero, and smaller in magnitude than every normal value.
func (f Format) IsSubnormal(x uint64) bool { return !f.IsZero(x) && f.Abs(x) < f.MinNormal() }

// IsZero reports whether x is ±0.
func (f Format) IsZero(x uint64) bool { return soft.IsZero(f.soft(), x) }

// SignBit reports whether the sign bit of x is set, as it is in −0.
func (f Format) SignBit(x uint64) bool { return soft.SignBit(f.soft(), x) }
