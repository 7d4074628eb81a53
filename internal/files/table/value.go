package table

import (
	"fmt"
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
)

// A value is a real number just as the file holds it: as digits, or as an encoding in the format from. The zero value is +0.
type value struct {
	digits   literal.Part
	from     fp.Format
	encoding uint64
}

func (v value) round(f fp.Format) (uint64, literal.Loss, error) {
	switch v.from {
	case 0:
		return v.digits.Round(f)
	case f:
		if v.encoding>>f.Width() != 0 {
			return 0, literal.Kept, fmt.Errorf("%#x is not an encoding of %v, which has %d bits", v.encoding, f, f.Width())
		}
		return v.encoding, literal.Kept, nil
	}
	x := f.Convert(v.from, v.encoding)
	switch {
	case !f.HasNaN() && v.from.IsNaN(v.encoding):
		return x, literal.Undefined, nil
	case !f.HasNaN() && f.Overflows(v.from.Float64(v.encoding)):
		return x, literal.Overflowed, nil
	case f.IsZero(x) && !v.from.IsZero(v.encoding):
		return x, literal.Vanished, nil
	case f.IsInf(x) && !v.from.IsInf(v.encoding), f.IsNaN(x) && !v.from.IsNaN(v.encoding):
		return x, literal.Overflowed, nil
	}
	return x, literal.Kept, nil
}

// integer returns the bits of the int32 that the value is.
func (v value) integer() (uint64, error) {
	encoding, loss, err := v.round(fp.F64)
	if err != nil {
		return 0, err
	}
	x := fp.F64.Float64(encoding)
	if loss != literal.Kept || x != math.Trunc(x) || x < math.MinInt32 || x > math.MaxInt32 {
		return 0, fmt.Errorf("this must be a whole number from %d to %d", math.MinInt32, math.MaxInt32)
	}
	return uint64(uint32(int32(x))), nil
}

// Losses counts the values that did not fit a format.
type Losses struct {
	Overflowed, Vanished, Undefined                uint64
	Rows                                           uint64 // those in which an argument overflowed or wholly vanished, so that they ask another question
	format                                         fp.Format
	firstOverflowed, firstVanished, firstUndefined place
}

// Losses returns the counts for f of the rows read so far.
func (r *Reader) Losses(f fp.Format) *Losses {
	if r.losses[f] == nil {
		r.losses[f] = &Losses{format: f}
	}
	return r.losses[f]
}

func (l *Losses) add(loss literal.Loss, where func() place) {
	count, first := &l.Overflowed, &l.firstOverflowed
	switch loss {
	case literal.Vanished:
		count, first = &l.Vanished, &l.firstVanished
	case literal.Undefined:
		count, first = &l.Undefined, &l.firstUndefined
	}
	if *count++; *count == 1 {
		*first = where()
	}
}

// Notes puts the counts in words.
func (l *Losses) Notes() []string {
	var notes []string
	if l.Overflowed > 0 {
		notes = append(notes, fmt.Sprintf("%s overflowed in %v and became %s, first in %v",
			counted(l.Overflowed, "value"), l.format, l.format.Text(l.format.Inf()), l.firstOverflowed))
	}
	if l.Vanished > 0 {
		notes = append(notes, fmt.Sprintf("%s vanished in %v and became 0, first in %v",
			counted(l.Vanished, "value"), l.format, l.firstVanished))
	}
	if l.Undefined > 0 {
		notes = append(notes, fmt.Sprintf("%s became zero, since %v has none, first in %v", counted(l.Undefined, "NaN"), l.format, l.firstUndefined))
	}
	return notes
}

func counted[N int | uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
