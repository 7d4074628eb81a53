package timing

import (
	"math"
	"slices"
)

// A Summary is the median of some measurements, and their quartiles.
type Summary struct {
	Median float64 `json:"median"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
}

// Summarize takes one value or more.
func Summarize(values []float64) Summary {
	sorted := slices.Sorted(slices.Values(values))
	quantile := func(share float64) float64 {
		index, fraction := math.Modf(share * float64(len(sorted)-1))
		below, above := sorted[int(index)], sorted[min(int(index)+1, len(sorted)-1)]
		return below + fraction*(above-below)
	}
	return Summary{Median: quantile(0.5), Low: quantile(0.25), High: quantile(0.75)}
}

// Spread returns half the distance between the quartiles as a share of the median: 0.03 reads "±3%".
func (s Summary) Spread() float64 { return (s.High - s.Low) / 2 / s.Median }

// GeometricMean returns the mean that suits ratios.
func GeometricMean(ratios []float64) float64 {
	var sum float64
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}
