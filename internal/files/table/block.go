package table

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
)

// A blockSource can hand over many rows at once, where the file holds them just as they are wanted.
type blockSource interface {
	// block appends up to limit rows to the columns, in the format f, and returns the number of the first and how many
	// there are. It returns none if they would need converting, or if none are left.
	block(f fp.Format, limit int, columns [][]uint64) (first uint64, count int, err error)
}

// blockBytes stay in the cache between being read and being spread over the columns.
const blockBytes = 1 << 17

// readBlocks fills the batch as far as the source has blocks.
func (r *Reader) readBlocks(limit int, f fp.Format) error {
	source, hasBlocks := r.source.(blockSource)
	for hasBlocks && len(r.polars) == 0 && len(r.batch.Rows) < limit {
		first, count, err := source.block(f, limit-len(r.batch.Rows), r.batch.Values[0])
		if err != nil || count == 0 {
			return err
		}
		for i, rows := 0, extend(&r.batch.Rows, count); i < count; i++ {
			rows[i] = first + uint64(i)
		}
	}
	return nil
}

// extend lengthens a slice, and returns its new part.
func extend[E any](s *[]E, by int) []E {
	*s = slices.Grow(*s, by)[:len(*s)+by]
	return (*s)[len(*s)-by:]
}

func areAllIn(f fp.Format, bindings []binding) bool {
	return f.Width() >= 32 && !slices.ContainsFunc(bindings, func(b binding) bool {
		return b.format != f || b.order != binary.LittleEndian || b.field.Integer || b.field.Format != 0 || b.whole != (b.kind == 'c')
	})
}

// spread appends a binding's scalars to the first of the columns, from elements that begin a stride apart, and returns
// the rest of the columns.
func (b *binding) spread(columns [][]uint64, data []byte, count, stride int) [][]uint64 {
	re := extend(&columns[0], count)
	switch {
	case b.size == 4:
		for i := range re {
			re[i] = uint64(binary.LittleEndian.Uint32(data[i*stride : i*stride+4]))
		}
	case b.size == 8 && !b.whole:
		gather(re, data, stride)
	case b.size == 8: // complex64
		im := extend(&columns[1], count)[:len(re)]
		for i := range re {
			z := binary.LittleEndian.Uint64(data[i*stride : i*stride+8])
			re[i], im[i] = z&math.MaxUint32, z>>32
		}
	default:
		gather(re, data, stride)
		gather(extend(&columns[1], count), data[8:], stride)
	}
	return columns[8*b.size/b.format.Width():]
}

func gather(column []uint64, data []byte, stride int) {
	for i := range column {
		column[i] = binary.LittleEndian.Uint64(data[i*stride : i*stride+8])
	}
}

func (n *npySource) block(f fp.Format, limit int, columns [][]uint64) (first uint64, count int, err error) {
	if n.done == n.rows || !areAllIn(f, n.bindings) {
		return 0, 0, nil
	}
	stride := len(n.row)
	if n.perColumn != nil {
		stride = n.size
	}
	count = int(min(int64(min(limit, blockBytes/stride)), n.rows-n.done))
	n.blockData = slices.Grow(n.blockData[:0], count*stride)[:count*stride]
	for i := range n.bindings {
		b, at := &n.bindings[i], 0
		switch {
		case n.perColumn != nil:
			_, err = io.ReadFull(n.perColumn[i], n.blockData)
		case i == 0:
			_, err = io.ReadFull(n.data, n.blockData)
			fallthrough
		default:
			at = b.index * n.size
		}
		if err != nil {
			return 0, 0, orIfCutShort(err, n.cutShort())
		}
		columns = b.spread(columns, n.blockData[at:], count, stride)
	}
	first, n.done = uint64(n.done)+1, n.done+int64(count)
	n.input.reached(n.done, n.rows)
	return first, count, nil
}

func (e *elementSource) block(f fp.Format, limit int, columns [][]uint64) (first uint64, count int, err error) {
	if e.done == e.total || !areAllIn(f, e.bindings) {
		return 0, 0, nil
	}
	count = int(min(int64(min(limit, blockBytes/len(e.buffer))), e.total-e.done))
	for i, a := range e.arrays {
		e.blockData = slices.Grow(e.blockData[:0], count*a.size)[:count*a.size]
		if _, err := io.ReadFull(e.streams[i], e.blockData); err != nil {
			return 0, 0, a.named(orIfCutShort(err, a.cutShort()))
		}
		columns = e.bindings[i].spread(columns, e.blockData, count, a.size)
	}
	first, e.done = uint64(e.done)+1, e.done+int64(count)
	e.arrays[0].input.reached(e.done, e.total)
	return first, count, nil
}
