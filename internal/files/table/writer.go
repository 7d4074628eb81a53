package table

import (
	"encoding/binary"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
)

// Output describes the results that a [Writer] writes.
type Output struct {
	Name     string // the file's name, whose extension picks the kind of file; without one it is CSV
	Format   fp.Format
	Header   []string // a name for each scalar of a row
	Complex  bool     // the scalars are pairs of a real and an imaginary part
	Hex      bool     // text has hex floats
	Integers []int    // the places in a row, from 0, of the scalars that are the bits of an int32
	Boolean  bool     // a row is one of those, and it is 0 or 1
	Shape    *Shape   // if set, the rows are the elements of such an array
}

// A Writer writes rows in batches.
type Writer interface {
	// Write adds rows, given as a column of encodings for each scalar.
	Write(scalars ...[]uint64) error
	// Finish completes the file. It does not close it.
	Finish() error
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// CheckOutputName refuses a name that promises a kind of file which a [Writer] does not write.
func CheckOutputName(name string) error {
	if !slices.Contains([]string{"", ".csv", ".tsv", ".npy"}, extension(name)) {
		return fmt.Errorf("cannot write %s files; name the output .csv, .tsv or .npy", filepath.Ext(name))
	}
	return nil
}

// NewWriter returns a writer to file. For .npy that must be an io.WriterAt, since the header counts the rows.
func NewWriter(file io.Writer, output Output) (Writer, error) {
	if err := CheckOutputName(output.Name); err != nil {
		return nil, err
	}
	separator := ","
	switch extension(output.Name) {
	case ".npy":
		return newNPYWriter(file, output)
	case ".tsv":
		separator = "\t"
	}
	return &textWriter{Output: output, file: file, separator: separator, pending: []byte(strings.Join(output.Header, separator) + "\n")}, nil
}

type textWriter struct {
	Output
	file      io.Writer
	separator string
	pending   []byte // the header waits here, so that nothing is printed before an early error
}

func (w *textWriter) Write(scalars ...[]uint64) error {
	for row := range scalars[0] {
		for j, column := range scalars {
			if j > 0 {
				w.pending = append(w.pending, w.separator...)
			}
			switch {
			case slices.Contains(w.Integers, j):
				w.pending = strconv.AppendInt(w.pending, int64(int32(column[row])), 10)
			case w.Hex:
				w.pending = w.Format.AppendHex(w.pending, column[row])
			default:
				w.pending = w.Format.AppendDecimal(w.pending, column[row])
			}
		}
		w.pending = append(w.pending, '\n')
	}
	return w.Finish()
}

func (w *textWriter) Finish() error {
	_, err := w.file.Write(w.pending)
	w.pending = w.pending[:0]
	return err
}

type npyWriter struct {
	Output
	file   io.WriterAt
	stored fp.Format // the narrowest of NumPy's that holds every value of a row; zero if they are all integers
	kind   byte      // NumPy's letter for a scalar
	width  int       // its bytes
	rows   int64
	size   int64
	buffer []byte
}

func newNPYWriter(file io.Writer, output Output) (Writer, error) {
	at, ok := file.(io.WriterAt)
	if !ok {
		return nil, fmt.Errorf("%s must be a regular file to hold a .npy array", output.Name)
	}
	w := &npyWriter{Output: output, file: at}
	switch {
	case output.Boolean:
		w.kind, w.width = 'b', 1
	case len(output.Integers) == len(output.Header):
		w.kind, w.width = 'i', 4
	case output.Format == fp.F64 || len(output.Integers) > 0:
		w.kind, w.width, w.stored = 'f', 8, fp.F64
	case output.Format == fp.F16 && !output.Complex:
		w.kind, w.width, w.stored = 'f', 2, fp.F16
	default:
		w.kind, w.width, w.stored = 'f', 4, fp.F32
	}
	w.size = int64(len(w.header()))
	return w, nil
}

func (w *npyWriter) Write(scalars ...[]uint64) error {
	stride := len(scalars) * w.width
	w.buffer = w.buffer[:0]
	data := extend(&w.buffer, len(scalars[0])*stride)
	for j, column := range scalars {
		if isInteger := slices.Contains(w.Integers, j); w.stored != 0 && (isInteger || w.stored != w.Format) {
			column = slices.Clone(column)
			for row, x := range column {
				if isInteger {
					column[row] = w.stored.FromFloat64(float64(int32(x)))
				} else {
					column[row] = w.stored.Convert(w.Format, x)
				}
			}
		}
		put(data, j*w.width, stride, w.width, column)
	}
	n, err := w.file.WriteAt(w.buffer, w.size)
	w.rows, w.size = w.rows+int64(len(scalars[0])), w.size+int64(n)
	return err
}

// put stores the low bytes of each value, little-endian and a stride apart.
func put(data []byte, at, stride, width int, values []uint64) {
	switch width {
	case 1:
		for i, x := range values {
			data[at+i*stride] = byte(x)
		}
	case 2:
		for i, x := range values {
			binary.LittleEndian.PutUint16(data[at+i*stride:], uint16(x))
		}
	case 4:
		for i, x := range values {
			binary.LittleEndian.PutUint32(data[at+i*stride:], uint32(x))
		}
	default:
		for i, x := range values {
			binary.LittleEndian.PutUint64(data[at+i*stride:], x)
		}
	}
}

func (w *npyWriter) Finish() error {
	_, err := w.file.WriteAt(w.header(), 0)
	return err
}

// header has one length whatever the number of rows, and keeps the data aligned to 64 bytes as NumPy does.
func (w *npyWriter) header() []byte {
	kind, size, columns := w.kind, w.width, len(w.Header)
	if w.Complex {
		kind, size, columns = 'c', 2*size, columns/2
	}
	// A row's results are side by side, which in Fortran's order they could not be.
	shape := Shape{Sides: []int64{w.rows}}
	if w.Shape != nil && (columns == 1 || !w.Shape.ByColumns) {
		shape = *w.Shape
	}
	if columns > 1 {
		shape.Sides = append(slices.Clip(shape.Sides), int64(columns))
	}
	order, isFortran := '<', "False"
	if size == 1 {
		order = '|'
	}
	if shape.ByColumns {
		isFortran = "True"
	}
	dictionary := fmt.Sprintf("{'descr': '%c%c%d', 'fortran_order': %s, 'shape': %v, }", order, kind, size, isFortran, shape)
	const opening, alignment = len(npyMagic) + 4, 64
	length := max(2, (opening+len(dictionary))/alignment+1)*alignment - opening
	header := binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(length))
	return fmt.Appendf(header, "%-*s\n", length-1, dictionary)
}
