package column

import "github.com/argand/argand/internal/kernel"

// operation applies one operation to the given lanes.
type operation func(lanes []uint8, dest, x, y, z *register)

// operationFor returns the quickest form of an operation. All forms give the bits of its kernel.Evaluator.
func operationFor(signature kernel.Signature, arithmetic kernel.Arithmetic) operation {
	if tabled := tabledOperation(signature, arithmetic); tabled != nil {
		return tabled
	}
	if native := nativeOperation(signature, arithmetic); native != nil {
		return native
	}
	evaluate := arithmetic.Evaluator(signature)
	return func(lanes []uint8, dest, x, y, z *register) {
		for _, lane := range lanes {
			dest[lane] = evaluate(x[lane], y[lane], z[lane])
		}
	}
}
