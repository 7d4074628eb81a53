package study

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
)

// Gaussian draws each part from the standard normal distribution, by Box and Muller's method. It is not kernel code, so an
// adapter is sent its samples. The precise tier makes them the same on every machine.
func Gaussian(f fp.Format, key, index uint64) (operands [4]uint64) {
	random := randomWords(key, index)
	for i := 0; i < len(operands); i += 2 {
		radius := precise.Sqrt(-2 * precise.Log(float64(random[i]>>11+1)*0x1p-53))
		halfTurns := float64(random[i+1]>>11) * 0x1p-52
		operands[i], operands[i+1] = f.FromFloat64(radius*precise.Cospi(halfTurns)), f.FromFloat64(radius*precise.Sinpi(halfTurns))
	}
	return operands
}
