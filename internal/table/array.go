package table

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// An array is a NumPy array whose header has been read.
type array struct {
	npyHeader
	name  string // in messages, where it is one of several
	input *input
	data  *bufio.Reader
	whole *io.SectionReader // the same data with random access; nil if there is none yet
}

var errTrailingData = errors.New("more follows the array, as when numpy.save is called twice on one file; join the arrays and save them once")

// newArray reads the header from file, which whole, unless it is nil, holds too.
func newArray(file *bufio.Reader, in *input, whole *io.SectionReader) (a *array, err error) {
	a = &array{input: in, data: file}
	if a.npyHeader, err = readNPYHeader(file); err != nil || whole == nil {
		return a, err
	}
	a.whole = io.NewSectionReader(whole, a.length, whole.Size()-a.length)
	return a, a.checkSize()
}

func (a *array) dataSize() int64 { return a.shape.elements() * int64(a.size) }

func (a *array) checkSize() error {
	switch {
	case a.whole.Size() < a.dataSize():
		return a.cutShort()
	case a.whole.Size() > a.dataSize():
		return errTrailingData
	}
	return nil
}

func (a *array) cutShort() error {
	return fmt.Errorf("the file is cut short: an array of shape %v has %d bytes of data", a.shape, a.dataSize())
}

// allowRandomAccess sets whole.
func (a *array) allowRandomAccess() (err error) {
	if a.whole == nil {
		if a.whole, err = a.input.spooled(a.data, a.dataSize()+1); err != nil {
			return err
		}
	}
	return a.checkSize()
}

// end returns io.EOF, unless something follows the data of a stream.
func (a *array) end() error {
	if a.whole != nil {
		return io.EOF
	}
	if _, err := a.data.Peek(1); err != nil {
		return err
	}
	return errTrailingData
}

// named says which of several arrays an error is about.
func (a *array) named(err error) error {
	if a.name == "" || err == nil || errors.Is(err, io.EOF) {
		return err
	}
	return fmt.Errorf("%s: %w", a.name, err)
}

// mayHoldPairs reports whether the last axis could be the two parts of a complex field.
func (a *array) mayHoldPairs(f Field) bool {
	sides := a.shape.Sides
	return f.Complex && a.kind != 'c' && len(sides) > 1 && sides[len(sides)-1] == 2
}

func (a *array) doubtOfPairs() error {
	return fmt.Errorf("the array is real and its shape is %v, so it may hold real numbers or pairs of parts; "+
		"save a + 0j for the first, or a[..., 0] + 1j*a[..., 1] for the second", a.shape)
}

// A binding is how one slot is filled from the elements of an array.
type binding struct {
	element
	slot
}

func (a *array) bind(s slot, options Options) (binding, error) {
	if a.kind == 'c' && !s.whole {
		return binding{}, errors.New("the array is complex, and real numbers are needed here")
	}
	e, err := a.holding(s.field, options.Formats)
	return binding{e, s}, err
}

// fill puts one element's scalars at the start of row, and returns the rest of it.
func (b *binding) fill(row []value, data []byte) []value {
	re, im := b.decode(data)
	if row[0] = re; !b.whole {
		return row[1:]
	}
	row[1] = im
	return row[2:]
}
