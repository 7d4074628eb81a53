package conformal

import (
	"math"
	"slices"

	"github.com/argand/argand/internal/view/axis"
)

// farthest leaves room to add and subtract coordinates.
const farthest = 1e300

// A window is a square, so that angles are drawn true.
type window struct{ left, bottom, side float64 }

func isDrawable(z complex128) bool {
	return math.Abs(real(z)) <= farthest && math.Abs(imag(z)) <= farthest
}

// extents returns the ranges of the parts of some points. Where a few lie far out, as near a pole, they are left outside.
func extents(points []complex128) (across, up span) {
	const outliers, reach = 0.05, 1.0
	var parts [2][]float64
	for _, z := range points {
		if isDrawable(z) {
			parts[0], parts[1] = append(parts[0], real(z)), append(parts[1], imag(z))
		}
	}
	if len(parts[0]) == 0 {
		return span{-1, 1}, span{-1, 1}
	}
	var all, bulk [2]span
	for i, values := range parts {
		slices.Sort(values)
		last, few := len(values)-1, int(outliers*float64(len(values)))
		all[i], bulk[i] = span{values[0], values[last]}, span{values[few], values[last-few]}
	}
	size := max(bulk[0].high-bulk[0].low, bulk[1].high-bulk[1].low)
	for i := range all {
		if size > 0 && all[i].low < bulk[i].low-reach*size {
			all[i].low = bulk[i].low - size/4
		}
		if size > 0 && all[i].high > bulk[i].high+reach*size {
			all[i].high = bulk[i].high + size/4
		}
	}
	return all[0], all[1]
}

func around(across, up span) window {
	const margin, finest = 1.08, 0x1p-44
	x, y := across.at(0.5), up.at(0.5)
	side := margin * max(across.high-across.low, up.high-up.low)
	if side == 0 {
		side = max(math.Abs(x), math.Abs(y), 1)
	}
	side = max(side, finest*math.Abs(x), finest*math.Abs(y), 1/farthest)
	return window{x - side/2, y - side/2, side}
}

// place returns where a point is, from 0 to 1 each way if it is inside.
func (w window) place(z complex128) (x, y float64) {
	return (real(z) - w.left) / w.side, (imag(z) - w.bottom) / w.side
}

// misses reports whether two points are beyond the same edge.
func (w window) misses(a, b complex128) bool {
	ax, ay := w.place(a)
	bx, by := w.place(b)
	return max(ax, bx) < 0 || min(ax, bx) > 1 || max(ay, by) < 0 || min(ay, by) > 1
}

func (w window) axes(of string) (x, y axis.Axis) {
	return axis.Axis{Label: "real part of " + of, Ticks: axis.LinearTicks(w.left, w.left+w.side)},
		axis.Axis{Label: "imaginary part of " + of, Ticks: axis.LinearTicks(w.bottom, w.bottom+w.side)}
}
