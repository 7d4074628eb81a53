package column

import (
	"sync"

	"github.com/argand/argand/internal/kernel"
)

// operation applies one operation to the given lanes.
type operation func(lanes []uint8, dest, x, y, z *register)

func operationFor(signature kernel.Signature, arithmetic kernel.Arithmetic) operation {
	evaluate := arithmetic.Evaluator(signature)
	if fitsTable(signature) {
		table := tableOf(signature, arithmetic, evaluate)
		return func(lanes []uint8, dest, x, y, _ *register) {
			for _, lane := range lanes {
				dest[lane] = uint64(table[uint8(x[lane])][uint8(y[lane])])
			}
		}
	}
	return func(lanes []uint8, dest, x, y, z *register) {
		for _, lane := range lanes {
			dest[lane] = evaluate(x[lane], y[lane], z[lane])
		}
	}
}

// fitsTable reports whether an operation takes at most two bytes and gives one.
func fitsTable(s kernel.Signature) bool {
	isByte := func(t kernel.Type) bool { return t.IsFloat() && t.Format().Width() == 8 }
	return isByte(s.Operands[0]) && (isByte(s.Operands[1]) || s.Operands[1] == "") && s.Operands[2] == "" &&
		(isByte(s.Result) || s.Result == kernel.Bool)
}

type byteTable = [256][256]uint8

type tableKey struct {
	kernel.Signature
	flush bool
}

var tables sync.Map // tableKey → *byteTable

func tableOf(signature kernel.Signature, arithmetic kernel.Arithmetic, evaluate kernel.Evaluator) *byteTable {
	key := tableKey{signature, arithmetic.Flush}
	if table, found := tables.Load(key); found {
		return table.(*byteTable)
	}
	table := new(byteTable)
	for x := range table {
		for y := range table[x] {
			table[x][y] = uint8(evaluate(uint64(x), uint64(y), 0))
		}
	}
	tables.Store(key, table)
	return table
}
