package divide

import "github.com/argand/argand/core/fp"

func catalogue() []Scheme {
	all := func() []fp.Format { return []fp.Format{fp.E4M3, fp.E5M2, fp.F16, fp.BF16, fp.F32, fp.F64} }
	return []Scheme{
		{
			Name: "naive", Function: "Naive", File: "naive.go", F32: Naive[float32], F64: Naive[float64], Formats: all(),
			Cost: Cost{Add: 3, Mul: 6, Div: 2}, CostF64: Cost{Add: 3, Mul: 6, Div: 2},
			Summary: "The textbook formula.",
			Formula: "D = cc + dd; (ac + bd)/D, (bc − ad)/D",
			Source:  "Any algebra textbook",
			Promise: "A small normwise error if no product overflows or underflows, which leaves about half of the exponent range.",
		},
		{
			Name: "smith", Function: "Smith", File: "smith.go", F32: Smith[float32], F64: Smith[float64], Formats: all(),
			Cost: Cost{Add: 3, Mul: 3, Div: 3}, CostF64: Cost{Add: 3, Mul: 3, Div: 3},
			Summary: "Divides through by the divisor's larger part.",
			Formula: "If |d| ≤ |c|: r = d/c, D = c + dr; (a + br)/D, (b − ar)/D. Else r = c/d, D = cr + d; (ar + b)/D, (br − a)/D",
			Source:  "Smith, Algorithm 116: Complex division, 1962",
			Promise: "A small normwise error away from the ends of the range. A part can be lost when r underflows.",
		},
		{
			Name: "eigen", Function: "Eigen", File: "eigen.go", F32: Eigen[float32], F64: Eigen[float64], Formats: all(),
			Cost: Cost{Add: 3, Mul: 6, Div: 3}, CostF64: Cost{Add: 3, Mul: 6, Div: 3},
			Summary: "Smith's method without a branch.",
			Formula: "(p, q) = (1, d/c) if |d| ≤ |c|, else (c/d, 1); D = cp + dq; (ap + bq)/D, (bp − aq)/D",
			Source:  "Eigen's complex_divide_stable",
			Promise: "The bits of smith, unless products are contracted.",
		},
		{
			Name: "kokkos", Function: "Kokkos", File: "kokkos.go", F32: Kokkos[float32], F64: Kokkos[float64], Formats: all(),
			Cost: Cost{Add: 4, Mul: 6, Div: 6}, CostF64: Cost{Add: 4, Mul: 6, Div: 6},
			Summary: "Divides everything by |c| + |d| first.",
			Formula: "s = |c| + |d|; if s = 0: a/s, b/s. Else naive on a/s, b/s, c/s, d/s",
			Source:  "Kokkos_Complex.hpp",
			Promise: "A small normwise error away from the ends of the range.",
		},
		{
			Name: "cuda", Function: "CUDA", File: "cuda.go", F32: CUDA[float32], F64: CUDA[float64], Formats: all(),
			Cost: Cost{Add: 4, Mul: 12, Div: 2}, CostF64: Cost{Add: 4, Mul: 12, Div: 2},
			Summary: "Multiplies everything by 1/(|c| + |d|) first.",
			Formula: "t = 1/(|c| + |d|); multiply all four by t; t = 1/(cc + dd); (ac + bd)·t, (bc − ad)·t",
			Source:  "cuCdiv in CUDA's cuComplex.h",
			Promise: "A small normwise error away from the ends of the range.",
		},
	}
}
