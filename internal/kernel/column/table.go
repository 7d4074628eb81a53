package column

import (
	"math"
	"sync"

	"github.com/argand/argand/internal/kernel"
)

func isByte(t kernel.Type) bool { return t.IsFloat() && t.Format().Width() == 8 }

// tabledOperation returns a look-up for an operation on one or two 8-bit floats, or for scaling one; otherwise nil.
func tabledOperation(s kernel.Signature, arithmetic kernel.Arithmetic) operation {
	switch {
	case !isByte(s.Operands[0]) || s.Operands[2] != "":
		return nil
	case s.Operands[1] == "":
		var table [256]uint64
		evaluate := arithmetic.Evaluator(s)
		for x := range table {
			table[x] = evaluate(uint64(x), 0, 0)
		}
		return func(lanes []uint8, dest, x, _, _ *register) {
			for _, lane := range lanes {
				dest[lane] = table[uint8(x[lane])]
			}
		}
	case s.Op == kernel.Scale:
		table := tableOf(s, arithmetic)
		return func(lanes []uint8, dest, x, n, _ *register) {
			for _, lane := range lanes {
				// A scaling by 2^±127 already takes any of these values out of range.
				dest[lane] = uint64(table[uint8(x[lane])][uint8(min(max(int32(n[lane]), math.MinInt8), math.MaxInt8))])
			}
		}
	}
	table := tableOf(s, arithmetic)
	return func(lanes []uint8, dest, x, y, _ *register) {
		for _, lane := range lanes {
			dest[lane] = uint64(table[uint8(x[lane])][uint8(y[lane])])
		}
	}
}

type byteTable = [256][256]uint8

type tableKey struct {
	kernel.Signature
	flush bool
}

var tables sync.Map // tableKey → *byteTable

func tableOf(s kernel.Signature, arithmetic kernel.Arithmetic) *byteTable {
	key := tableKey{s, arithmetic.Flush}
	if table, found := tables.Load(key); found {
		return table.(*byteTable)
	}
	table, evaluate := new(byteTable), arithmetic.Evaluator(s)
	for x := range table {
		for y := range table[x] {
			second := uint64(y)
			if s.Operands[1] == kernel.I32 {
				second = uint64(uint32(int8(y)))
			}
			table[x][y] = uint8(evaluate(uint64(x), second, 0))
		}
	}
	tables.Store(key, table)
	return table
}
