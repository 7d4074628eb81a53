// Package core is complex arithmetic that can be trusted.
//
// [Complex] has float32 or float64 parts. Its division is correctly rounded, and its elementary functions are accurate
// in each part over the whole range, with the special values, branch cuts and signed zeros of C's Annex G. [Narrow]
// stores a complex number in f16, bf16, e4m3 or e5m2, with correctly rounded arithmetic. Both have the memory
// layout that C, C++, CUDA and WGSL use, so slices of them can be viewed and shared without a copy. Package vec has the
// same operations on whole slices.
//
// Every result is the same on every processor, apart from the sign and payload of a NaN.
package core
