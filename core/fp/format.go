//argand:intrinsics

package fp

// Format is a binary floating-point format. Its values are held as their encodings, in the low bits of a uint64.
// The zero Format is not a format.
type Format uint32

// A Format is its own description, so that a shader generator can fold it: the low byte counts the fraction's bits,
// and the next the exponent's.
const (
	exponentBitsShift = 8
	noInfinity        = 1 << 16
)

// The six formats.
const (
	E4M3 Format = 4<<exponentBitsShift | 3 | noInfinity // OCP fp8: no infinity, and overflow gives NaN
	E5M2 Format = 5<<exponentBitsShift | 2              // OCP fp8, with IEEE 754's special values
	F16  Format = 5<<exponentBitsShift | 10             // IEEE 754 binary16
	BF16 Format = 8<<exponentBitsShift | 7              // bfloat16
	F32  Format = 8<<exponentBitsShift | 23             // IEEE 754 binary32
	F64  Format = 11<<exponentBitsShift | 52            // IEEE 754 binary64
)
