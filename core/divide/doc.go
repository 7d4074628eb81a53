// Package divide holds the complex division schemes in use, one to a file, and the catalogue that describes them.
//
// Each scheme computes (a + bi) / (c + di) and returns the real and imaginary parts. A scheme that bears a library's
// name gives that library's bits, faults included; [Lookup] finds it by that name.
//
// The schemes are written in the kernel language, so the text that the Go compiler turns into float32 and float64
// code also runs in the narrow formats, on a GPU and as C. A conversion such as T(a*c) changes no value: it stops the
// Go compiler from fusing the product into a sum, so that every machine gives the same bits.
package divide
