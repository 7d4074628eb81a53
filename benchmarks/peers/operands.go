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

// kinds starts with the operands of the main tables. The last three leave the fast path, in one type or both.
var kinds = []kind{
	{"normally distributed parts", func(r *rand.Rand, _ fp.Format) (x, y complex128) { return normal(r), normal(r) }},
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

func operands[Z number](k kind, f fp.Format, n int) (x, y []Z) {
	random := rand.New(rand.NewPCG(1, 2))
	x, y = make([]Z, n), make([]Z, n)
	for i := range x {
		dividend, divisor := k.draw(random, f)
		x[i], y[i] = Z(dividend), Z(divisor)
	}
	return x, y
}
