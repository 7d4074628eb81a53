package main

import (
	"math"
	"math/rand/v2"

	"github.com/argand/argand/core/fp"
)

// A kind is a way to draw operands.
type kind struct {
	name string
	draw func(r *rand.Rand, f fp.Format) (x, y complex128)
}

// The last three kinds leave the first stage of the quotient, in one type or both.
var kinds = []kind{
	{"parts within 2^±20", func(r *rand.Rand, _ fp.Format) (x, y complex128) {
		part := func() float64 { return math.Ldexp(math.Copysign(1+r.Float64(), r.NormFloat64()), r.IntN(40)-20) }
		return complex(part(), part()), complex(part(), part())
	}},
	{"a zero part in each", func(r *rand.Rand, _ fp.Format) (x, y complex128) {
		onAxis := func() complex128 { return complex(r.NormFloat64(), 0) * []complex128{1, 1i}[r.IntN(2)] }
		return onAxis(), onAxis()
	}},
	{"exact quotients", func(r *rand.Rand, _ fp.Format) (x, y complex128) {
		y = complex(float64(r.IntN(99)+1), float64(r.IntN(99)-49))
		return y * complex(float64(r.IntN(9)-4), float64(r.IntN(9)-4)), y
	}},
	{"nearly real quotients", func(r *rand.Rand, _ fp.Format) (x, y complex128) {
		y = normal(r)
		return y * complex(r.NormFloat64(), 0), y
	}},
	{"near the end of the range", func(r *rand.Rand, f fp.Format) (x, y complex128) {
		scale := complex(math.Ldexp(1, f.MaxExponent()-8), 0)
		return normal(r) * scale, normal(r) * scale
	}},
	{"over 1 + i, rich in ties", func(r *rand.Rand, _ fp.Format) (x, y complex128) { return normal(r), 1 + 1i }},
	{"any bits", func(r *rand.Rand, f fp.Format) (x, y complex128) {
		part := func() float64 { return f.Float64(r.Uint64() >> (64 - f.Width())) }
		return complex(part(), part()), complex(part(), part())
	}},
}

func normal(r *rand.Rand) complex128 { return complex(r.NormFloat64(), r.NormFloat64()) }

// fill gives a division its operands.
func (k kind) fill(c call) {
	random := newRandom()
	for i := range c.dst.length() {
		x, y := k.draw(random, c.dst.format)
		for operand, z := range [...]complex128{x, y} {
			c.operands[operand].set(2*i, real(z))
			c.operands[operand].set(2*i+1, imag(z))
		}
	}
}
