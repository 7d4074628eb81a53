package column

import (
	"math"
	"sync"

	"github.com/argand/argand/internal/kernel"
)

func isByte(t kernel.Type) bool { return t.IsFloat() && t.Format().Width() <= 8 }

// tabledOperation returns look-ups for an operation on floats of up to 8 bits, or for a conversion to one from the
// CPU's floats; otherwise nil.
func tabledOperation(s kernel.Signature, arithmetic kernel.Arithmetic) operation {
	operand := s.Operands[0]
	if goesThroughFloat64(s) {
		return throughFloat64(s, arithmetic)
	}
	if !isByte(operand) || s.Operands[2] != "" { // a table has only two dimensions
		return nil
	}
	if s.Operands[1] == "" {
		table := tableOf(s, arithmetic, newUnaryTable).(*unaryTable)
		return func(v view) {
			dest, x, _, _ := v.columns()
			v.each(func(i int) { dest[i] = table[uint8(x[i])] })
		}
	}
	table := tableOf(s, arithmetic, newBinaryTable).(*binaryTable)
	if s.Op != kernel.Scale {
		return table.apply
	}
	// A scaling by 2^±127 already takes any of these values out of range.
	return func(v view) {
		dest, x, y, _ := v.columns()
		v.each(func(i int) {
			dest[i] = uint64(table[uint8(x[i])][uint8(min(max(int32(y[i]), math.MinInt8), math.MaxInt8))])
		})
	}
}

type tableKey struct {
	kernel.Signature
	flush bool
}

var tables sync.Map // by tableKey

// tableOf returns an operation's table, which it builds on first use.
func tableOf(s kernel.Signature, arithmetic kernel.Arithmetic, build func(kernel.Signature, kernel.Evaluator) any) any {
	key := tableKey{s, arithmetic.Flush}
	table, found := tables.Load(key)
	if !found {
		table = build(s, arithmetic.Evaluator(s))
		tables.Store(key, table)
	}
	return table
}

type unaryTable [256]uint64

func newUnaryTable(s kernel.Signature, evaluate kernel.Evaluator) any {
	table := new(unaryTable)
	for x := range 1 << s.Operands[0].Format().Width() {
		table[x] = evaluate(uint64(x), 0, 0)
	}
	return table
}

type binaryTable [256][256]uint8

// apply is most of the work in an 8-bit format, so it takes four lanes at a time.
func (t *binaryTable) apply(v view) {
	rows, dest, x, y, lanes := t[:], v.dest[:], v.x[:], v.y[:], v.lanes
	at := func(i int) uint64 { return uint64(rows[x[i]&255][y[i]&255]) }
	if len(lanes) == laneCount {
		for i := 0; i < laneCount-3; i += 4 {
			dest[i], dest[i+1], dest[i+2], dest[i+3] = at(i), at(i+1), at(i+2), at(i+3)
		}
		return
	}
	for ; len(lanes) >= 4; lanes = lanes[4:] {
		i, j, k, l := int(lanes[0]), int(lanes[1]), int(lanes[2]), int(lanes[3])
		dest[i], dest[j], dest[k], dest[l] = at(i), at(j), at(k), at(l)
	}
	for _, i := range lanes {
		dest[i] = at(int(i))
	}
}

func newBinaryTable(s kernel.Signature, evaluate kernel.Evaluator) any {
	table := new(binaryTable)
	for x := range 1 << s.Operands[0].Format().Width() {
		for y := range table[x] {
			second := uint64(y)
			if s.Operands[1] == kernel.I32 {
				second = uint64(uint32(int8(y)))
			}
			table[x][y] = uint8(evaluate(uint64(x), second, 0))
		}
	}
	return table
}
