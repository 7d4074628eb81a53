//go:build !(amd64 || arm64 || loong64 || ppc64 || ppc64le || riscv64 || s390x)

package bracket

// These stand for the functions of fused.go where math.FMA is integer code, above all in WebAssembly.

func productExcess(product, x, y float64) float64 { return productExcessBySplitting(product, x, y) }

func remainder(q, divisor, dividend float64) float64 {
	product := float64(q * divisor)
	return (product - dividend) - productExcessBySplitting(product, q, divisor)
}
