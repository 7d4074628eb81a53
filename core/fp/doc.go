// Package fp holds binary floating-point formats: the usual e4m3, e5m2, f16, bf16, f32 and f64, the others of machine
// learning, and any up to the size of f32.
//
// The methods of [Format] work on encodings, held in the low bits of a uint64 with the other bits zero. They are
// IEEE 754 arithmetic in integer code, rounding to nearest even and keeping subnormals, so they give the same bits on
// every machine and in Argand's shaders. A NaN's sign and payload are not promised. [Format.With] rounds in other ways.
//
//	third := fp.F16.Div(fp.F16.FromFloat64(1), fp.F16.FromFloat64(3))
//	fp.F16.Text(third) // "0.3333"
//
// The generic functions work on float32 and float64. They are the intrinsics of Argand's kernel language: code that
// is written with them runs as ordinary Go, and can also be traced or printed for a shader in any format, and as C.
package fp
