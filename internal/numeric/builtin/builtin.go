//argand:intrinsics

// Package builtin names WGSL's own f32 functions for the kernel language. In a shader each is the built-in of the same
// name, with whatever accuracy the adapter gives it; on the CPU it is Go's function, rounded to float32.
package builtin

import "math"

// Sin is WGSL's sin.
func Sin(x float32) float32 { return float32(math.Sin(float64(x))) }

// Cos is WGSL's cos.
func Cos(x float32) float32 { return float32(math.Cos(float64(x))) }

// Tan is WGSL's tan.
func Tan(x float32) float32 { return float32(math.Tan(float64(x))) }

// Asin is WGSL's asin.
func Asin(x float32) float32 { return float32(math.Asin(float64(x))) }

// Acos is WGSL's acos.
func Acos(x float32) float32 { return float32(math.Acos(float64(x))) }

// Atan is WGSL's atan.
func Atan(x float32) float32 { return float32(math.Atan(float64(x))) }

// Sinh is WGSL's sinh.
func Sinh(x float32) float32 { return float32(math.Sinh(float64(x))) }

// Cosh is WGSL's cosh.
func Cosh(x float32) float32 { return float32(math.Cosh(float64(x))) }

// Tanh is WGSL's tanh.
func Tanh(x float32) float32 { return float32(math.Tanh(float64(x))) }

// Exp is WGSL's exp.
func Exp(x float32) float32 { return float32(math.Exp(float64(x))) }

// Exp2 is WGSL's exp2.
func Exp2(x float32) float32 { return float32(math.Exp2(float64(x))) }

// Log is WGSL's log.
func Log(x float32) float32 { return float32(math.Log(float64(x))) }

// Log2 is WGSL's log2.
func Log2(x float32) float32 { return float32(math.Log2(float64(x))) }

// Floor is WGSL's floor.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Ceil is WGSL's ceil.
func Ceil(x float32) float32 { return float32(math.Ceil(float64(x))) }

// Trunc is WGSL's trunc.
func Trunc(x float32) float32 { return float32(math.Trunc(float64(x))) }

// InverseSqrt is WGSL's inverseSqrt.
func InverseSqrt(x float32) float32 { return float32(1 / math.Sqrt(float64(x))) }

// Atan2 is WGSL's atan2.
func Atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

// Pow is WGSL's pow, which is defined only for a base that is not negative.
func Pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }
