package table

import (
	"cmp"
	"io"
	"slices"
)

// A transposer reads an array that is stored in Fortran's order as if it were stored in C's. It fetches the elements of
// a tile in the order in which the file has them, so that neighbours share a read.
type transposer struct {
	*array
	done       int64 // elements
	moves      []move
	tile, rest []byte
}

// A move takes an element from its place in the file to its place in the tile.
type move struct{ from, to int64 }

func (t *transposer) Read(p []byte) (int, error) {
	if len(t.rest) == 0 {
		if err := t.fetchTile(); err != nil {
			return 0, err
		}
	}
	n := copy(p, t.rest)
	t.rest = t.rest[n:]
	return n, nil
}

func (t *transposer) fetchTile() error {
	const tileElements, pageBytes = 1 << 17, 4096
	count, size := min(tileElements, t.shape.elements()-t.done), int64(t.size)
	if count == 0 {
		return io.EOF
	}
	t.moves = t.moves[:0]
	for i := range count {
		var stored int64
		index := t.done + i
		for _, side := range slices.Backward(t.shape.Sides) {
			stored, index = stored*side+index%side, index/side
		}
		t.moves = append(t.moves, move{stored * size, i * size})
	}
	slices.SortFunc(t.moves, func(x, y move) int { return cmp.Compare(x.from, y.from) })

	t.tile = slices.Grow(t.tile[:0], int(count*size))[:count*size]
	page, start := make([]byte, pageBytes), int64(-pageBytes)
	for _, m := range t.moves {
		if m.from >= start+pageBytes {
			start = m.from
			wanted := page[:min(pageBytes, t.whole.Size()-start)]
			if n, err := t.whole.ReadAt(wanted, start); n < len(wanted) {
				return err
			}
		}
		copy(t.tile[m.to:][:size], page[m.from-start:])
	}
	t.done, t.rest = t.done+count, t.tile
	return nil
}
