// Package table reads users' files of numbers as a stream, and writes results: delimited text and NumPy's .npy.
//
// A file is taken as it was saved. Where it allows two readings the reader either stops, and names the option that
// decides, or says in its notes which one it took.
package table

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
)

// The limits of a file. The number of rows has none.
const (
	MaxLine    = 64 << 10 // bytes
	MaxColumns = 1024
)

// Options says what to read from a file.
type Options struct {
	Name    string   // what messages call the file
	Fields  []Field  // what each row must hold
	Columns []string // the user's choice of columns for the fields, by name or by number from 1
	Decimal string   // the user's word on the decimal mark: "point", "comma" or none
}

// A Reader reads a file's rows in batches, in constant memory.
type Reader struct {
	name   string
	input  *input
	source source
	layout layout
	row    []value
	fields []Field // for each scalar of a row
	losses map[fp.Format]*Losses
	batch  Batch
}

// A source is one kind of file, after its header.
type source interface {
	// next fills row with the layout's scalars, and returns the row's number. After the last row it returns io.EOF.
	next(row []value) (uint64, error)
	format() (fp.Format, bool)
	notes() []string
}

// A Batch is some consecutive rows.
type Batch struct {
	Rows []uint64 // their numbers, from 1: the line of a text file, the row of an array
	// Values[i][j] holds, in the i-th format asked for, the encodings of the j-th scalar of each row.
	// A real field is one scalar, and a complex field two.
	Values [][][]uint64
}

// Open reads the start of a file and finds its columns. The file is io.Seeker and io.ReaderAt too, if it can be.
func Open(file io.Reader, options Options) (*Reader, error) {
	r := &Reader{name: cmp.Or(options.Name, "the file"), input: newInput(file), losses: map[fp.Format]*Losses{}}
	buffered := bufio.NewReaderSize(r.input, MaxLine)
	start, err := buffered.Peek(len(npyMagic))
	switch {
	case err != nil && !errors.Is(err, io.EOF):
	case string(start) == npyMagic:
		r.source, r.layout, err = openNPY(buffered, r.input, options)
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		err = errors.New("this is a zip archive, as .xlsx and .npz files are; save the table as CSV, or the array with numpy.save")
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		err = errors.New("this file is compressed; unpack it first, as with gunzip")
	default:
		r.source, r.layout, err = openText(buffered, options)
	}
	if err != nil {
		r.Close()
		return nil, r.named(err)
	}
	r.row = make([]value, len(r.layout.scalarColumns()))
	for _, field := range r.layout.fields {
		if r.fields = append(r.fields, field); field.Complex {
			r.fields = append(r.fields, field)
		}
	}
	return r, nil
}

// Close frees what the reader holds. It does not close the file.
func (r *Reader) Close() { r.input.close() }

// Format returns the format in which a typed file stores its values.
func (r *Reader) Format() (f fp.Format, typed bool) { return r.source.format() }

// Fields returns how many of the fields the file holds. Only optional ones can be missing.
func (r *Reader) Fields() int { return len(r.layout.fields) }

// Scalars returns how many columns a batch has in each format.
func (r *Reader) Scalars() int { return len(r.row) }

// Columns says which columns are read as which field.
func (r *Reader) Columns() string { return r.layout.String() }

// Notes returns what the user should know about how the file has been read so far.
func (r *Reader) Notes() []string { return append(r.source.notes(), r.layout.notes...) }

// Progress returns the bytes read and the file's size, which is 0 if it is not known.
func (r *Reader) Progress() (done, total uint64) {
	return uint64(min(r.input.read, r.input.size)), uint64(r.input.size)
}

// Read returns up to limit more rows, rounded once to each of the formats, or io.EOF if there are none.
// The batch is valid until the next call.
func (r *Reader) Read(limit int, formats ...fp.Format) (*Batch, error) {
	r.batch.reset(len(formats), len(r.row))
	for len(r.batch.Rows) < limit {
		number, err := r.source.next(r.row)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, r.named(err)
		}
		r.batch.Rows = append(r.batch.Rows, number)
		for i, f := range formats {
			if err := r.round(f, number, r.batch.Values[i]); err != nil {
				return nil, r.named(err)
			}
		}
	}
	if len(r.batch.Rows) == 0 {
		return nil, io.EOF
	}
	return &r.batch, nil
}

func (r *Reader) round(f fp.Format, number uint64, scalars [][]uint64) error {
	for j, v := range r.row {
		f := cmp.Or(r.fields[j].Format, f)
		x, loss, err := v.round(f)
		if r.fields[j].Integer {
			loss = literal.Kept
			x, err = v.integer()
		}
		if err != nil {
			return place{number, r.layout.scalarColumns()[j]}.wrap(err)
		}
		if loss != literal.Kept {
			r.Losses(f).add(loss, func() place { return place{number, r.layout.scalarColumns()[j]} })
		}
		scalars[j] = append(scalars[j], x)
	}
	return nil
}

func (b *Batch) reset(formats, scalars int) {
	b.Rows = b.Rows[:0]
	if len(b.Values) != formats {
		b.Values = make([][][]uint64, formats)
	}
	for i := range b.Values {
		if b.Values[i] == nil {
			b.Values[i] = make([][]uint64, scalars)
		}
		for j, column := range b.Values[i] {
			b.Values[i][j] = column[:0]
		}
	}
}

// A place is a row, or a cell of it.
type place struct {
	row    uint64
	column string
}

func (p place) String() string {
	if p.column == "" {
		return fmt.Sprintf("row %d", p.row)
	}
	return fmt.Sprintf("row %d, column %s", p.row, p.column)
}

type placedError struct {
	place place
	cause error
}

func (p place) wrap(cause error) error { return placedError{p, cause} }
func (e placedError) Error() string    { return fmt.Sprintf("%v: %v", e.place, e.cause) }
func (e placedError) Unwrap() error    { return e.cause }

func (r *Reader) named(err error) error {
	if _, placed := errors.AsType[placedError](err); placed {
		return fmt.Errorf("%s, %w", r.name, err)
	}
	return fmt.Errorf("%s: %w", r.name, err)
}
