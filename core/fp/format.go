//argand:intrinsics

package fp

// Format is a binary floating-point format. Its values are held as their encodings, in the low bits of a uint64.
// The zero Format is not a format.
type Format uint32

// A Format is its own description, so that a shader generator can fold it: the low byte counts the fraction's bits,
// and the next the exponent's. Package soft reads the flags above those.
const (
	exponentBitsShift = 8
	noInfinity        = 1 << 16            // the last magnitude is a NaN
	noNaN             = noInfinity | 1<<17 // it is a number
	noNegativeZero    = noNaN | 1<<18      // it is a number, and what would be −0 is a NaN
)

// The usual six formats.
const (
	E4M3 Format = 4<<exponentBitsShift | 3 | noInfinity // OCP fp8: no infinity, and overflow gives NaN
	E5M2 Format = 5<<exponentBitsShift | 2              // OCP fp8, with IEEE 754's special values
	F16  Format = 5<<exponentBitsShift | 10             // IEEE 754 binary16
	BF16 Format = 8<<exponentBitsShift | 7              // bfloat16
	F32  Format = 8<<exponentBitsShift | 23             // IEEE 754 binary32
	F64  Format = 11<<exponentBitsShift | 52            // IEEE 754 binary64
)

// The other formats that have names. [NewFormat] makes the rest.
const (
	TF32     Format = 8<<exponentBitsShift | 10                 // TensorFloat-32, in 19 bits
	E4M3FNUZ Format = 4<<exponentBitsShift | 3 | noNegativeZero // fp8 with no infinity, no −0 and one NaN
	E5M2FNUZ Format = 5<<exponentBitsShift | 2 | noNegativeZero
	E2M1FN   Format = 2<<exponentBitsShift | 1 | noNaN // OCP MX fp4: every encoding is a number
	E2M3FN   Format = 2<<exponentBitsShift | 3 | noNaN // OCP MX fp6
	E3M2FN   Format = 3<<exponentBitsShift | 2 | noNaN
)

// Rounding says what becomes of a result that a format cannot hold: a direction, and perhaps [Saturate] too.
type Rounding uint32

// The roundings. Their bits lie above those of a Format, and package soft reads them there.
const (
	Nearest    Rounding = 0 // the even neighbour at a tie
	Up         Rounding = 1 << 24
	Down       Rounding = 2 << 24
	TowardZero Rounding = 3 << 24
	// Saturate gives the largest finite value in place of an infinity, or of a NaN that stands for one.
	Saturate Rounding = 4 << 24
)
