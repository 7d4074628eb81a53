// Package table reads users' files of numbers as a stream, and writes results. It reads delimited text, Touchstone,
// Matrix Market and NumPy's arrays, by the rules of docs/files.md.
//
// A file is taken as it was saved. Where it allows two readings the reader stops, and names the way to decide.
package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/setting"
)

// The limits of a file. The number of rows has none.
const (
	MaxLine    = 64 << 10 // bytes
	MaxColumns = 1024
)

// Options says what to read from a file.
type Options struct {
	Name    string      // what messages call the file; its extension can mark it as Touchstone
	Fields  []Field     // what each row must hold
	Columns []string    // the user's choice of columns for the fields, by name or by number from 1
	Decimal string      // the user's word on the decimal mark: "point", "comma" or none
	Formats []fp.Format // the user's choice, if any, which says whose encodings an array of bytes holds
}

// A Reader reads a file's rows in batches, in constant memory.
type Reader struct {
	opened
	name   string
	inputs []*input
	row    []value
	slots  []slot // for each scalar of a row
	polars []polar
	losses map[fp.Format]*Losses
	batch  Batch
	ended  bool
}

// opened is what the start of a file has shown.
type opened struct {
	source source
	layout layout
	format fp.Format // of a typed file
	shape  *Shape    // if the rows are the elements of an array
}

// A source is one kind of file, after its header.
type source interface {
	// next fills row with the layout's scalars, and returns the row's number. After the last row it returns io.EOF.
	next(row []value) (uint64, error)
	notes() []string
}

// A Batch is some consecutive rows.
type Batch struct {
	Rows []uint64 // their numbers, from 1: the line of a text file, the row of an array
	// Values[i][j] holds, in the i-th format asked for, the encodings of the j-th scalar of each row.
	// A real field is one scalar, and a complex field two.
	Values [][][]uint64
}

func newReader(name string, inputs []*input, o opened, err error) (*Reader, error) {
	r := &Reader{opened: o, name: name, inputs: inputs, losses: map[fp.Format]*Losses{}}
	if err == nil {
		err = r.prepare()
	}
	if err != nil {
		r.Close()
		return nil, r.named(err)
	}
	return r, nil
}

func (r *Reader) prepare() error {
	for _, s := range r.layout.slots() {
		if err := checkUnit(s); err != nil {
			return err
		}
		if r.slots = append(r.slots, s); s.whole {
			r.slots = append(r.slots, s)
		}
	}
	r.row = make([]value, len(r.slots))
	at := 0
	for i, g := range r.layout.groups {
		if g.isPolar {
			p, err := newPolar(g, at)
			if err != nil {
				return err
			}
			r.polars = append(r.polars, p)
		}
		at += r.layout.fields[i].scalars()
	}
	return nil
}

// Close frees what the reader holds. It does not close the file.
func (r *Reader) Close() {
	for _, in := range r.inputs {
		in.close()
	}
}

// Format returns the format in which a typed file stores its values.
func (r *Reader) Format() (f fp.Format, typed bool) { return r.format, r.format != 0 }

// Shape returns the shape of the array whose elements the rows are, or nil if the file is a table.
func (r *Reader) Shape() *Shape { return r.shape }

// HasOptional reports whether the file holds the optional field.
func (r *Reader) HasOptional() bool { return r.layout.fields[len(r.layout.fields)-1].Optional }

// Scalars returns how many columns a batch has in each format.
func (r *Reader) Scalars() int { return len(r.row) }

// Columns says which columns are read as which field.
func (r *Reader) Columns() string { return r.layout.String() }

// Unread names the columns of numbers that may hold the optional field, where the file was not found to have it.
func (r *Reader) Unread() (names []string) {
	if !r.HasOptional() {
		for _, c := range r.layout.unread {
			names = append(names, c.String())
		}
	}
	return names
}

// Notes returns what the user should know about how the file has been read so far.
func (r *Reader) Notes() []string {
	notes := slices.Concat(r.layout.notes, r.source.notes())
	if r.Unread() != nil {
		notes = append(notes, fmt.Sprintf("not read: %s; if the result is there, "+setting.Columns+" and include it", listed(r.layout.unread)))
	}
	return notes
}

// Progress returns the bytes read and the file's size, which is 0 if it is not known.
func (r *Reader) Progress() (done, total uint64) {
	in := r.inputs[0]
	return uint64(min(in.read, in.size)), uint64(in.size)
}

// Read returns up to limit more rows, rounded once to each of the formats, or io.EOF if there are none.
// The next call writes over the batch's columns, or over any that the caller has put in their place.
func (r *Reader) Read(limit int, formats ...fp.Format) (*Batch, error) {
	r.batch.reset(len(formats), len(r.row))
	if len(formats) == 1 {
		if err := r.readBlocks(limit, formats[0]); err != nil {
			return nil, r.named(err)
		}
	}
	for len(r.batch.Rows) < limit && !r.ended {
		number, err := r.source.next(r.row)
		if r.ended = errors.Is(err, io.EOF); r.ended {
			break
		}
		for _, p := range r.polars {
			if err == nil {
				err = p.convert(number, r.row)
			}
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
	var losses [maxScalars]literal.Loss
	for j, v := range r.row {
		s := &r.slots[j]
		f := cmp.Or(s.field.Format, f)
		x, loss, err := v.round(f)
		if s.field.Integer {
			loss = literal.Kept
			x, err = v.integer()
		}
		if err != nil {
			return place{number, s.String()}.wrap(err)
		}
		if losses[j] = loss; loss != literal.Kept {
			r.Losses(f).add(loss, func() place { return place{number, s.String()} })
		}
		scalars[j] = append(scalars[j], x)
	}
	if losses != [maxScalars]literal.Loss{} && r.losesArgument(f, losses[:], scalars) {
		r.Losses(f).Rows++
	}
	return nil
}

// losesArgument reports whether the latest row has an argument that overflowed, or that vanished as a whole. A part that
// vanishes beside one that does not is only rounded.
func (r *Reader) losesArgument(f fp.Format, losses []literal.Loss, scalars [][]uint64) bool {
	isNotZero := func(column []uint64) bool { return !f.IsZero(column[len(column)-1]) }
	for _, field := range r.layout.fields {
		n := field.scalars()
		vanished := slices.Contains(losses[:n], literal.Vanished) && !slices.ContainsFunc(scalars[:n], isNotZero)
		if !field.Optional && (vanished || slices.Contains(losses[:n], literal.Overflowed)) {
			return true
		}
		losses, scalars = losses[n:], scalars[n:]
	}
	return false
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
	if r.name == "" { // there are several files, and the error names its own
		return err
	}
	if _, placed := errors.AsType[placedError](err); placed {
		return fmt.Errorf("%s, %w", r.name, err)
	}
	return fmt.Errorf("%s: %w", r.name, err)
}
