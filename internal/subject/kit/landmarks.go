package kit

import (
	"math"

	"github.com/argand/argand/core/precise"
)

// landmarks gives points that a person would try, or that a library is known to get wrong, whatever the seed.
func (d *drawer) landmarks() kind {
	minusZero, least, largest := math.Copysign(0, -1), d.format.Float64(1), d.format.Float64(d.format.Max())
	pastExp := precise.Log(largest) + 0.25
	points := [][2]float64{
		{1e-18, 1e-18},                                 // NumPy's log1p loses the real part
		{0.6, 0.8},                                     // the squares of the rounded parts add up to nearly 1
		{pastExp, math.Pi / 4}, {math.Pi / 4, pastExp}, // e^x overflows, and e^x·cos y does not
		// Both sides of each cut.
		{-2, 0}, {-2, minusZero}, {2, 0}, {2, minusZero}, {0, 2}, {minusZero, 2}, {0, -2}, {minusZero, -2},
		{0.5, 0}, {0.5, minusZero}, {-0.5, 0}, {-0.5, minusZero},
		{-2, least}, {-2, -least}, {2, least}, {2, -least}, {least, 2}, {-least, 2}, {least, -2}, {-least, -2},
		{largest / 2, largest / 2},
		{1e22, 1}, {1, 1e22}, // the largest power of ten that is exact in f64, as an angle
		{0x1.6ac5b262ca1ffp+849, 1}, {1, 0x1.6ac5b262ca1ffp+849}, // the f64 nearest to a multiple of π/2
		{math.Pi / 2, 0}, {0, math.Pi / 2}, {math.Pi, 0}, {0, math.Pi},
		{0.5 - 0x1p-54, 0}, // floor(x + 0.5) rounds it up
	}
	return func(row []uint64) bool {
		if len(points) == 0 {
			return false
		}
		for _, point := range d.points {
			d.put(row, point, points[0][0], points[0][1])
		}
		points = points[1:]
		d.putIntegers(row)
		return true
	}
}
