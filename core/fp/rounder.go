package fp

import (
	"math"

	"github.com/argand/argand/internal/numeric/soft"
)

// A Rounder has the operations of a [Format] that round, under a [Rounding]. Those of the Format itself round to nearest.
type Rounder struct {
	format   Format
	rounding Rounding
}

// With returns the operations of f under a rounding, such as Up or TowardZero|Saturate.
func (f Format) With(rounding Rounding) Rounder { return Rounder{f, rounding} }

// Direction returns r without [Saturate].
func (r Rounding) Direction() Rounding { return r &^ Saturate }

// String returns the name that an arithmetic has for r, such as "up" or "zero+sat". That of Nearest is "nearest".
func (r Rounding) String() string {
	return [...]string{"nearest", "up", "down", "zero", "sat", "up+sat", "down+sat", "zero+sat"}[r>>24&7]
}

func (r Rounder) soft() soft.Format { return soft.Format(r.format) | soft.Format(r.rounding) }

// Add returns x + y.
func (r Rounder) Add(x, y uint64) uint64 {
	if r.format == F64 {
		return soft.Add(r.soft(), x, y)
	}
	return uint64(soft.Add(r.soft(), uint32(x), uint32(y)))
}

// Sub returns x − y.
func (r Rounder) Sub(x, y uint64) uint64 { return r.Add(x, r.format.Neg(y)) }

// Mul returns x·y.
func (r Rounder) Mul(x, y uint64) uint64 {
	if r.format == F64 {
		return soft.Mul(r.soft(), x, y)
	}
	return uint64(soft.Mul(r.soft(), uint32(x), uint32(y)))
}

// Div returns x / y.
func (r Rounder) Div(x, y uint64) uint64 {
	if r.format == F64 {
		return soft.Div(r.soft(), x, y)
	}
	return uint64(soft.Div(r.soft(), uint32(x), uint32(y)))
}

// Sqrt returns √x.
func (r Rounder) Sqrt(x uint64) uint64 {
	if r.format == F64 {
		return soft.Sqrt(r.soft(), x)
	}
	return uint64(soft.Sqrt(r.soft(), uint32(x)))
}

// FMA returns x·y + z with one rounding.
func (r Rounder) FMA(x, y, z uint64) uint64 {
	if r.format == F64 {
		return soft.FMA(r.soft(), x, y, z)
	}
	return uint64(soft.FMA(r.soft(), uint32(x), uint32(y), uint32(z)))
}

// Scale returns x·2^n, rounded once.
func (r Rounder) Scale(x uint64, n int) uint64 {
	return soft.Scale(r.soft(), x, int32(min(max(n, math.MinInt32), math.MaxInt32)))
}

// Convert returns x, a value of the format from, rounded once.
func (r Rounder) Convert(from Format, x uint64) uint64 {
	return soft.Convert[uint64](r.soft(), from.soft(), x)
}

// FromFloat64 returns v, rounded once.
func (r Rounder) FromFloat64(v float64) uint64 { return r.Convert(F64, math.Float64bits(v)) }
