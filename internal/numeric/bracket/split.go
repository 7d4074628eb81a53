package bracket

// productExcessBySplitting is Dekker's product. Each step is exact, so fusing changes nothing.
func productExcessBySplitting(product, x, y float64) float64 {
	xHigh, xLow := split(x)
	yHigh, yLow := split(y)
	return product - xHigh*yHigh - xHigh*yLow - xLow*yHigh - xLow*yLow
}

// split cuts x into two halves of 26 bits, by Veltkamp's method.
func split(x float64) (high, low float64) {
	spread := float64(x * (1<<27 + 1))
	high = spread - (spread - x)
	return high, x - high
}
