package kernel

import "github.com/argand/argand/core/fp"

// Arithmetic says how floats behave. Its zero value is IEEE 754, rounding to nearest even.
type Arithmetic struct {
	// Flush reads subnormal operands as zeros and turns subnormal results, once rounded, into zeros.
	Flush bool
	// Contract fuses a product with the sum or difference of which it is directly an operand; of two, the left.
	Contract bool
	// Rounding applies to every operation that rounds, and to literals. Specialisation marks each such node with it.
	Rounding fp.Rounding
	// InF32 computes the entry in f32 where the format is narrower, and converts its results.
	InF32 bool
	// Hardware makes f32 and f16 the adapter's own floats in WGSL. The other formats are always soft.
	Hardware bool
	// UnfusedFMA distrusts the adapter's fma: FMA is soft, MulAdd rounds twice, and TwoProduct splits its factors.
	UnfusedFMA bool
	// LooseDivision makes f32 quotients and square roots err by up to 2.5 ulp, as WGSL allows. It exists on the CPU only.
	LooseDivision bool
}

// IsNative reports whether values of t are the adapter's own floats.
func (a Arithmetic) IsNative(t Type) bool {
	return a.Hardware && (t == F32 || t.Format() == fp.F16)
}

// Flushes reports whether op, on floats, flushes its operands and its result.
func (a Arithmetic) Flushes(op Op) bool { return a.Flush && op.Facts().Flushes }

// Target is what generic code is specialised for. In the function named as the entry, float type parameters and
// parameters of a format type become Format, and word type parameters the word that holds it.
type Target struct {
	Format fp.Format
	Arithmetic
}
