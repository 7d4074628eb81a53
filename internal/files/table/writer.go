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
	Name     string // the file's name, whose extension picks .npy, .tsv or else CSV
	Format   fp.Format
	Header   []string // a name for each scalar of a row
	Complex  bool     // the scalars are pairs of a real and an imaginary part
	Hex      bool     // text has hex floats
	Integers []int    // the places in a row, from 0, of the scalars that are the bits of an int32
	Boolean  bool     // a row is one of those, and it is 0 or 1
}

// A Writer writes rows in batches.
type Writer interface {
	// Write adds rows, given as a column of encodings for each scalar.
	Write(scalars ...[]uint64) error
	// Finish completes the file. It does not close it.
	Finish() error
}

// NewWriter returns a writer to file. For .npy that must be an io.WriterAt, since the header counts the rows.
func NewWriter(file io.Writer, output Output) (Writer, error) {
	separator := ","
	switch extension := strings.ToLower(filepath.Ext(output.Name)); extension {
	case ".npy":
		return newNPYWriter(file, output)
	case ".tsv":
		separator = "\t"
	case ".npz", ".xlsx", ".xls", ".ods", ".mat", ".json", ".parquet", ".h5", ".gz":
		return nil, fmt.Errorf("cannot write %s files; name the output .csv, .tsv or .npy", extension)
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

// npyHeaderLength has room for any number of rows, and keeps the data aligned to 64 bytes as NumPy does.
const npyHeaderLength = 128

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
	w := &npyWriter{Output: output, file: at, size: npyHeaderLength}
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
	return w, nil
}

func (w *npyWriter) Write(scalars ...[]uint64) error {
	w.buffer = w.buffer[:0]
	unused := 8 - w.width
	for row := range scalars[0] {
		for j, column := range scalars {
			x := column[row]
			switch {
			case w.stored == 0:
			case slices.Contains(w.Integers, j):
				x = w.stored.FromFloat64(float64(int32(x)))
			case w.stored != w.Format:
				x = w.stored.Convert(w.Format, x)
			}
			w.buffer = binary.LittleEndian.AppendUint64(w.buffer, x)
			w.buffer = w.buffer[:len(w.buffer)-unused]
		}
	}
	n, err := w.file.WriteAt(w.buffer, w.size)
	w.rows, w.size = w.rows+int64(len(scalars[0])), w.size+int64(n)
	return err
}

func (w *npyWriter) Finish() error {
	kind, size, columns := w.kind, w.width, len(w.Header)
	if w.Complex {
		kind, size, columns = 'c', 2*size, columns/2
	}
	shape := fmt.Sprintf("(%d,)", w.rows)
	if columns > 1 {
		shape = fmt.Sprintf("(%d, %d)", w.rows, columns)
	}
	order := '<'
	if size == 1 {
		order = '|'
	}
	dictionary := fmt.Sprintf("{'descr': '%c%c%d', 'fortran_order': False, 'shape': %s, }", order, kind, size, shape)
	header := []byte(npyMagic + "\x01\x00")
	length := npyHeaderLength - len(header) - 2
	header = binary.LittleEndian.AppendUint16(header, uint16(length))
	_, err := w.file.WriteAt(fmt.Appendf(header, "%-*s\n", length-1, dictionary), 0)
	return err
}
