// Package fast holds the common real functions in float32, as short code on WGSL's built-ins.
//
// On a GPU each is as accurate as the adapter makes it; the comments give what the WGSL specification promises, which
// is often little. On the CPU the built-ins are Go's functions, rounded. Package precise has the same names and
// signatures, with bounds that hold everywhere.
//
// Where WGSL and C give a name different meanings, C's holds: see Round, Fmod, Pow, Atan2, Fmax and Fmin. Tanh of a
// large argument is ±1, and the classifiers read bits. Beyond that, an argument outside a function's domain may give
// any value, and a subnormal argument or result may count as zero.
package fast
