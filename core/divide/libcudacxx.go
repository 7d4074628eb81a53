//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Libcudacxx is cuda::std::complex in CCCL 3.2: Annex G's example, with a logb that reads the exponent field as it
// stands. A subnormal divisor is therefore scaled too little, and its products with a small dividend underflow.
func Libcudacxx[T fp.Float](a, b, c, d T) (re, im T) {
	subnormalField := fp.MinExponent[T]() - 1
	return withDivisorScaled(a, b, c, d, max(largerExponent(c, d), subnormalField))
}
