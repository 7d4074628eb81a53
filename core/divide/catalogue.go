package divide

import (
	"slices"

	"github.com/argand/argand/core/fp"
)

var (
	belowF64   = []fp.Format{fp.E4M3, fp.E5M2, fp.F16, fp.BF16, fp.F32}
	allFormats = slices.Concat(belowF64, []fp.Format{fp.F64})
)

// catalogue has a row for each scheme. Schemes fills in what a row leaves out: every format, the same cost in f64,
// and the libraries. A promise's bound is to first order in the roundoff, and the tests read it from the text.
var catalogue = []Scheme{
	{
		Name: "naive", Function: "Naive", File: "naive.go", F32: Naive[float32], F64: Naive[float64],
		Summary: "The textbook formula.",
		Formula: "D = cc + dd; (ac + bd)/D, (bc − ad)/D",
		Source:  "Any algebra textbook",
		Promise: "Within 6 roundoffs normwise if no step overflows or underflows. Squaring makes one do so on about half of the exponent range.",
		Cost:    Cost{Add: 3, Mul: 6, Div: 2},
	},
	{
		Name: "smith", Function: "Smith", File: "smith.go", F32: Smith[float32], F64: Smith[float64],
		Summary: "Divides through by the divisor's larger part.",
		Formula: "If |d| ≤ |c|: r = d/c, D = c + dr; (a + br)/D, (b − ar)/D. Else r = c/d, D = cr + d; (ar + b)/D, (br − a)/D",
		Source:  "Smith, Algorithm 116: Complex division, 1962",
		Promise: "Within 5 roundoffs normwise if no step overflows or underflows. A part can be lost when r underflows, and the sums overflow near the largest value.",
		Cost:    Cost{Add: 3, Mul: 3, Div: 3},
	},
	{
		Name: "eigen", Function: "Eigen", File: "eigen.go", F32: Eigen[float32], F64: Eigen[float64],
		Summary: "Smith's method without a branch.",
		Formula: "(p, q) = (1, d/c) if |d| ≤ |c|, else (c/d, 1); D = cp + dq; (ap + bq)/D, (bp − aq)/D",
		Source:  "complex_divide_stable in Eigen's arch/GPU/Complex.h",
		Promise: "Within 5 roundoffs normwise if no step overflows or underflows. It gives the bits of smith, unless products are contracted.",
		Cost:    Cost{Add: 3, Mul: 6, Div: 3},
	},
	{
		Name: "eigen-cpu", Function: "EigenCPU", File: "eigen_cpu.go", F32: EigenCPU[float32], F64: EigenCPU[float64],
		Summary: "Scales the divisor by its larger magnitude, in a form that suits vector instructions.",
		Formula: "m = max(|c|, |d|); naive on a, b, c/m, d/m; divide both parts by m",
		Source:  "pdiv_complex in Eigen's GenericPacketMathFunctions.h",
		Promise: "Within 6 roundoffs normwise if no step overflows or underflows. A part can be lost when the divisor's parts are far apart, and the numerators overflow near the largest value.",
		Cost:    Cost{Add: 3, Mul: 6, Div: 6},
	},
	{
		Name: "kokkos", Function: "Kokkos", File: "kokkos.go", F32: Kokkos[float32], F64: Kokkos[float64],
		Summary: "Divides everything by |c| + |d| first.",
		Formula: "s = |c| + |d|; if s = 0: a/s, b/s. Else naive on a/s, b/s, c/s, d/s",
		Source:  "Kokkos_Complex.hpp",
		Promise: "Within 8 roundoffs normwise if no step overflows or underflows. When one part of the quotient overflows it takes the other with it, and s overflows for a huge divisor.",
		Cost:    Cost{Add: 4, Mul: 6, Div: 6},
	},
	{
		Name: "cuda", Function: "CUDA", File: "cuda.go", F32: CUDA[float32], F64: CUDA[float64],
		Summary: "Multiplies everything by 1/(|c| + |d|) first.",
		Formula: "t = 1/(|c| + |d|); multiply all four by t; t = 1/(cc + dd); (ac + bd)·t, (bc − ad)·t",
		Source:  "cuCdivf and cuCdiv in CUDA's cuComplex.h",
		Promise: "Within 9 roundoffs normwise if no step overflows or underflows. It fails where kokkos does, and also for a divisor so small that t overflows.",
		Cost:    Cost{Add: 4, Mul: 12, Div: 2},
	},
	{
		Name: "numpy", Function: "NumPy", File: "numpy.go", F32: NumPy[float32], F64: NumPy[float64],
		Summary: "Smith's method with a reciprocal.",
		Formula: "smith, but each part is multiplied by 1/D; a zero divisor gives a/|c|, b/|d|",
		Source:  "NumPy's complex divide loop",
		Promise: "Within 6 roundoffs normwise if no step overflows or underflows. It fails where smith does, and also for a divisor so small that 1/D overflows.",
		Cost:    Cost{Add: 3, Mul: 5, Div: 2},
	},
	{
		Name: "dotnet", Function: "DotNet", File: "dotnet.go", F32: DotNet[float32], F64: DotNet[float64],
		Summary: "Smith's method, with ties sent to the other branch.",
		Formula: "smith, but its first formula is taken only if |d| < |c|",
		Source:  "System.Numerics.Complex",
		Promise: "Within 5 roundoffs normwise if no step overflows or underflows. It gives the bits of smith, but for the sign of a zero part when |c| = |d|.",
		Cost:    Cost{Add: 3, Mul: 3, Div: 3},
	},
	{
		Name: "xla", Function: "XLA", File: "xla.go", F32: XLA[float32], F64: XLA[float64],
		Summary: "Smith's method, then Annex G's recovery.",
		Formula: "smith, then recovery",
		Source:  "XLA's elemental IR emitter, and MLIR's lowering of complex.div",
		Promise: "Within 5 roundoffs normwise if no step overflows or underflows. It fails where smith does, but restores infinities and zeros.",
		Cost:    Cost{Add: 3, Mul: 3, Div: 3},
	},
	{
		Name: "go", Function: "Go", File: "go.go", F32: Go[float32], F64: Go[float64],
		Summary: "Smith's method in f64, then Annex G's recovery.",
		Formula: "smith, then recovery, both in f64; narrower formats are rounded back",
		Source:  "Go's runtime/complex.go",
		Promise: "Within 5 roundoffs normwise if no step overflows or underflows, and below f64 only the last rounding can. In f64 it fails where smith does.",
		Cost:    Cost{Add: 3, Mul: 3, Div: 3, Wide: true},
		CostF64: Cost{Add: 3, Mul: 3, Div: 3},
	},
	{
		Name: "annex-g", Function: "AnnexG", File: "annex_g.go", F32: AnnexG[float32], F64: AnnexG[float64],
		Summary: "Scales the divisor by a power of two, and recovers infinities and zeros.",
		Formula: "k = ⌊log₂ max(|c|, |d|)⌋ where that is finite, else 0; naive with c and d scaled by 2^−k; scale both parts by 2^−k; recovery",
		Source:  "The example in Annex G of the C standard",
		Promise: "Within 6 roundoffs normwise if no step overflows or underflows. The dividend is not scaled, so one at either end of the range defeats it.",
		Cost:    Cost{Add: 3, Mul: 6, Div: 2, Scale: 4},
	},
	{
		Name: "libcudacxx", Function: "Libcudacxx", File: "libcudacxx.go", F32: Libcudacxx[float32], F64: Libcudacxx[float64],
		Summary: "Annex G's example, with a subnormal divisor scaled too little.",
		Formula: "annex-g, but k is at least log₂(min) − 1",
		Source:  "cuda/std/__complex/complex.h and __cmath/logarithms.h in CCCL 3.2",
		Promise: "Within 6 roundoffs normwise if no step overflows or underflows. It gives the bits of annex-g unless the divisor is subnormal: the smallest subnormal over itself is 0.",
		Cost:    Cost{Add: 3, Mul: 6, Div: 2, Scale: 4},
	},
	{
		Name: "baudin-smith", Function: "BaudinSmith", File: "baudin_smith.go", F32: BaudinSmith[float32], F64: BaudinSmith[float64],
		Summary: "Smith's method, reordered where a term would vanish.",
		Formula: "If |c| < |d|, swap a with b and c with d, and negate the imaginary result. r = d/c, t = 1/(c + dr); the parts are part(a, b) and part(b, −a), " +
			"where part(x, y) is (x + d·(y/c))·t if r = 0; else (x + yr)·t if yr ≠ 0; else xt + (yt)·r",
		Source:  "Baudin and Smith, A Robust Complex Division in Scilab, 2012 (arXiv 1210.4539): the improved method",
		Promise: "Within 6 roundoffs normwise if no step overflows or underflows. It keeps most parts that smith loses, but fails at the very ends of the range.",
		Cost:    Cost{Add: 3, Mul: 5, Div: 2},
	},
	{
		Name: "lapack", Function: "LAPACK", File: "lapack.go", F32: LAPACK[float32], F64: LAPACK[float64],
		Summary: "Baudin and Smith's method, with extreme operands scaled first.",
		Formula: "With u = eps/2, each operand has a factor: ½ if its larger part is ≥ max/2; 2/u² if it is ≤ 2·min/u (1/eps where 2/u² does not fit, as in f16 and e4m3); else 1. " +
			"baudin-smith on the scaled operands, times the divisor's factor over the dividend's",
		Source:  "Baudin and Smith 2012: the robust method, as in LAPACK's sladiv and dladiv",
		Promise: "Within 6 roundoffs normwise if no step overflows or underflows. It is within a step on all ten of that paper's hard cases, but cancellation can still ruin the smaller part.",
		Cost:    Cost{Add: 3, Mul: 5, Div: 2},
	},
	{
		Name: "libgcc", Function: "Libgcc", File: "libgcc.go", F32: Libgcc[float32], F64: Libgcc[float64],
		Summary: "The textbook formula in a wider format; in f64, Smith's method with scaling.",
		Formula: "Up to 5 exponent bits and 11 fraction bits: naive in f32. Other formats below f64: naive in f64. f64: with m = max(|c|, |d|) and R = eps·max/2, halve all four if m ≥ max/2; " +
			"multiply all four by 1/eps if m < eps, or if m, |a| and |b| are below R and |a| or |b| is below min; " +
			"then smith, but if |r| ≤ min each product x·r becomes (smaller part)·(x/(larger part)). Then recovery",
		Source:  "__divhc3, __divsc3 and __divdc3 in gcc's libgcc2.c",
		Promise: "Within 5 roundoffs normwise if no step overflows or underflows. Below f64, each part is within a step for all finite operands. In f64 a huge dividend can overflow.",
		Cost:    Cost{Add: 3, Mul: 6, Div: 2, Wide: true},
		CostF64: Cost{Add: 3, Mul: 3, Div: 3},
	},
	{
		Name: "widen", Function: "Widen", File: "widen.go", F32: Widen[float32], Formats: belowF64,
		Summary: "The textbook formula in f64, for narrower formats.",
		Formula: "naive in f64, rounded back",
		Source:  "The usual advice for f32",
		Promise: "Below f64, each part is within a step for all finite operands.",
		Cost:    Cost{Add: 3, Mul: 6, Div: 2, Wide: true},
	},
	{
		Name: "kahan", Function: "Kahan", File: "kahan.go", F32: Kahan[float32], F64: Kahan[float64],
		Summary: "The textbook formula, with fused multiply-adds against cancellation.",
		Formula: "D = fma(c, c, dd); each numerator pq + rs is fma(p, q, w) + fma(r, s, −w), with w = rs; divide both by D",
		Source:  "Jeannerod, Louvet and Muller, 2013, after Kahan's determinant",
		Promise: "Within 5 roundoffs in each part if no step overflows or underflows. Its range is no better than that of naive.",
		Cost:    Cost{Add: 2, Mul: 3, Div: 2, FMA: 5},
	},
	{
		Name: "swift", Function: "Swift", File: "swift.go", F32: Swift[float32], F64: Swift[float64],
		Summary: "Multiplies by the reciprocal, rescaling only when it must.",
		Formula: "If D = cc + dd is normal: (a + bi)·(c/D − (d/D)i). Else a zero divisor gives ∞ and a non-finite one 0; if the divisor's larger part is subnormal, " +
			"scale all four by 1/(2·min) and start again; else scale all four by 2^(−3e/4), e that part's exponent, and use the first formula",
		Source:  "Swift Numerics, after Priest, Efficient Scaling for Complex Division, 2004",
		Promise: "Within 6 roundoffs normwise if no step overflows or underflows. It has one infinity and no NaN of its own: any dividend over zero is ∞, and over a NaN is 0.",
		Cost:    Cost{Add: 3, Mul: 6, Div: 2},
	},
	{
		Name: "julia", Function: "Julia", File: "julia.go", F32: Julia[float32], F64: Julia[float64],
		Summary: "The textbook formula in a wider format; in f64, Baudin and Smith's robust method.",
		Formula: "An infinite divisor gives 0·sign(a)·sign(c), −0·sign(b)·sign(d), or NaN unless the dividend is finite. f64: lapack, with eps for u. " +
			"Else t = 1/(cc + dd); (ac + bd)·t, (bc − ad)·t, widened as in libgcc",
		Source:  "base/complex.jl in Julia 1.12",
		Promise: "Within 6 roundoffs normwise if no step overflows or underflows. Below f64, each part is within a step for all finite operands. In f64 a zero divisor gives NaN.",
		Cost:    Cost{Add: 3, Mul: 8, Div: 1, Wide: true},
		CostF64: Cost{Add: 3, Mul: 5, Div: 2},
	},
	{
		Name: "exact", Function: "Exact", File: "exact.go", F32: Exact[float32], F64: Exact[float64],
		Summary: "The true quotient, correctly rounded.",
		Formula: "(ac + bd)/(cc + dd), (bc − ad)/(cc + dd), each rounded only once; Annex G for special operands",
		Source:  "Argand",
		Promise: "Both parts are correctly rounded for all finite operands, whatever is flushed or fused.",
		Cost:    Cost{Integer: true},
	},
}
