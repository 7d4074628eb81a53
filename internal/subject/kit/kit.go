// Package kit makes hard arguments for any function or formula, on which to check someone else's code.
package kit

import (
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/formula"
)

// Arguments returns count rows, as a column of encodings for each scalar of f's variables. An integer is the bits of an
// int32, and a variable that is always f32 is in that format. The rows are the same on every machine, and a smaller
// count gives the first of them. None repeats until the format has no other.
func Arguments(f *formula.Formula, format fp.Format, seed uint64, count int) [][]uint64 {
	return NewStream(f, format, seed, count).Next(count)
}

// A kind fills a row, or reports that it has no more.
type kind func(row []uint64) bool

// A Stream gives the rows of [Arguments] in batches. It keeps ten bytes for each row.
type Stream struct {
	*drawer
	kinds []kind // which take turns, as long as they have new rows
	turn  int
	left  int
	seen  []uint64 // an open hash table of the rows' fingerprints
	swept uint64   // how many of all encodings were tried in order, once the kinds had no more
}

// NewStream returns the stream of count rows.
func NewStream(f *formula.Formula, format fp.Format, seed uint64, count int) *Stream {
	d := newDrawer(f, format, seed)
	return &Stream{drawer: d, kinds: d.kinds(), left: count, seen: make([]uint64, count+count/4+1)}
}

// Next returns up to so many more rows.
func (s *Stream) Next(most int) [][]uint64 {
	count := min(most, s.left)
	s.left -= count
	row, columns := make([]uint64, len(s.isInteger)), make([][]uint64, len(s.isInteger))
	for j := range columns {
		columns[j] = make([]uint64, count)
	}
	for i := range count {
		s.fill(row)
		for j, x := range row {
			columns[j][i] = x
		}
	}
	return columns
}

func (s *Stream) fill(row []uint64) {
	for len(s.kinds) > 0 {
		s.turn %= len(s.kinds)
		if s.fillWith(s.kinds[s.turn], row) {
			s.turn++
			return
		}
		s.kinds = slices.Delete(s.kinds, s.turn, s.turn+1)
	}
	// Random bits were one of the kinds, so nearly every encoding is taken, and there are few of them.
	for {
		rest := s.swept
		for j := range row {
			row[j], rest = rest&(1<<s.format.Width()-1), rest>>s.format.Width()
		}
		if s.swept++; rest > 0 || s.isNew(row) {
			return
		}
	}
}

// fillWith reports whether a kind still has a new row.
func (s *Stream) fillWith(draw kind, row []uint64) bool {
	const patience = 200
	for range patience {
		if !draw(row) {
			return false
		}
		if s.isNew(row) {
			return true
		}
	}
	return false
}

// isNew records a row. It first makes every NaN the same, as text does.
func (s *Stream) isNew(row []uint64) bool {
	var fingerprint uint64
	for j := range row {
		if !s.isInteger[j] && s.format.IsNaN(row[j]) {
			row[j] = s.format.NaN()
		}
		fingerprint = mixed(fingerprint + mixed(row[j]))
	}
	fingerprint |= 1 // since 0 marks a free place
	for at := fingerprint >> 1; ; at++ {
		if place := &s.seen[at%uint64(len(s.seen))]; *place == 0 || *place == fingerprint {
			isFree := *place == 0
			*place = fingerprint
			return isFree
		}
	}
}

// mixed lets every bit of x change every bit of the result.
func mixed(x uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, which is odd
	for range 3 {
		x = (x ^ x>>32 + 1) * golden
	}
	return x ^ x>>32
}
