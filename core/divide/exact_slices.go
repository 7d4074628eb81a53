package divide

import (
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/numeric/quick"
)

// Exact64 sets dst[i] to x[i]/y[i], with the bits of [Exact]. It allocates nothing, uses AVX2 and FMA where the
// processor has them, and shares a long slice among GOMAXPROCS cores.
//
// dst may be x or y. It is an error, and nothing is written, if the lengths differ or if dst overlaps an operand in any
// other way.
func Exact64(dst, x, y []complex64) error {
	return quick.Quotients64.Run("a division", lanes.Of(dst), lanes.Of(x), lanes.Of(y))
}

// Exact128 is [Exact64] for complex128.
func Exact128(dst, x, y []complex128) error {
	return quick.Quotients128.Run("a division", lanes.Of(dst), lanes.Of(x), lanes.Of(y))
}
