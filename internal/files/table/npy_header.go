package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
)

const npyMagic = "\x93NUMPY"

// An npyHeader describes an array of one or two dimensions.
type npyHeader struct {
	element
	rows, columns int64
	byColumns     bool
	shape         string // as NumPy prints it
	length        int64  // of the header itself
}

// An element is a NumPy type of number.
type element struct {
	order  binary.ByteOrder
	kind   byte // NumPy's letter: f, c, i or u
	size   int
	format fp.Format // of a float, or of a complex number's parts
}

var errBadHeader = errors.New("the .npy header is damaged; save the array again with numpy.save")

func readNPYHeader(file io.Reader) (h npyHeader, err error) {
	start := make([]byte, len(npyMagic)+2)
	if _, err := io.ReadFull(file, start); err != nil {
		return h, orIfCutShort(err, errBadHeader)
	}
	lengthSize := 4
	switch version := start[len(npyMagic)]; {
	case version == 1:
		lengthSize = 2
	case version != 2 && version != 3:
		return h, fmt.Errorf("this is version %d of .npy, and only 1 to 3 are known", version)
	}
	var encodedLength [4]byte
	if _, err := io.ReadFull(file, encodedLength[:lengthSize]); err != nil {
		return h, orIfCutShort(err, errBadHeader)
	}
	length := binary.LittleEndian.Uint32(encodedLength[:])
	if length > MaxLine {
		return h, fmt.Errorf("the .npy header is longer than the limit of %d bytes", MaxLine)
	}
	dictionary := make([]byte, length)
	if _, err := io.ReadFull(file, dictionary); err != nil {
		return h, orIfCutShort(err, errBadHeader)
	}
	h, err = parseNPYHeader(string(dictionary))
	h.length = int64(len(start) + lengthSize + len(dictionary))
	return h, err
}

// orIfCutShort keeps the error of a failed read, but replaces that of a file that ends early.
func orIfCutShort(err, replacement error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return replacement
	}
	return err
}

// parseNPYHeader reads {'descr': '<c8', 'fortran_order': False, 'shape': (3, 2), }.
func parseNPYHeader(dictionary string) (h npyHeader, err error) {
	dictionary = strings.NewReplacer(" ", "", `"`, "'").Replace(dictionary)
	between := func(opening, closing string) (string, bool) {
		_, rest, opened := strings.Cut(dictionary, opening)
		inner, _, closed := strings.Cut(rest, closing)
		return inner, opened && closed
	}
	if strings.Contains(dictionary, "'descr':[") {
		return h, errors.New("the array has named fields; save a plain one, as from numpy.column_stack")
	}
	description, hasType := between("'descr':'", "'")
	shape, hasShape := between("'shape':(", ")")
	h.byColumns = strings.Contains(dictionary, "'fortran_order':True")
	if !hasType || !hasShape || !h.byColumns && !strings.Contains(dictionary, "'fortran_order':False") {
		return h, errBadHeader
	}
	if h.element, err = parseElement(description); err != nil {
		return h, err
	}

	const mostElements = 1 << 50 // keeps the size in bytes from overflowing
	sides := strings.FieldsFunc(shape, func(r rune) bool { return r == ',' })
	if len(sides) > 2 {
		return h, fmt.Errorf("the array has %d dimensions; reshape it to two, a row for each case", len(sides))
	}
	h.rows, h.columns, h.shape = 1, 1, "("+strings.Join(sides, ", ")+")"
	for i, side := range sides {
		n, err := strconv.ParseInt(strings.TrimSuffix(side, "L"), 10, 64)
		if err != nil || n < 0 || n > mostElements/max(h.rows, 1) {
			return h, errBadHeader
		}
		*[]*int64{&h.rows, &h.columns}[i] = n
	}
	return h, nil
}

func parseElement(description string) (element, error) {
	e := element{order: binary.LittleEndian}
	if strings.HasPrefix(description, ">") {
		e.order = binary.BigEndian
	}
	name := strings.TrimLeft(description, "<>|=")
	switch name {
	case "f2":
		e.format = fp.F16
	case "f4", "c8":
		e.format = fp.F32
	case "f8", "c16":
		e.format = fp.F64
	case "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8":
	default:
		return e, fmt.Errorf("the array's type is %s; save it as float16, float32, float64, complex64, complex128 or an integer type",
			literal.Quote(description))
	}
	var err error
	e.kind = name[0]
	e.size, err = strconv.Atoi(name[1:])
	return e, err
}

// decode returns the parts of one element.
func (e element) decode(data []byte) (re, im value) {
	switch e.kind {
	case 'c':
		half := e.size / 2
		return value{from: e.format, encoding: e.unsigned(data[:half])}, value{from: e.format, encoding: e.unsigned(data[half:])}
	case 'f':
		return value{from: e.format, encoding: e.unsigned(data)}, value{}
	}
	// An integer goes by way of its digits, since one of 64 bits would be rounded twice by way of f64.
	digits := strconv.FormatUint(e.unsigned(data), 10)
	if spare := 64 - 8*e.size; e.kind == 'i' {
		digits = strconv.FormatInt(int64(e.unsigned(data)<<spare)>>spare, 10)
	}
	n, _ := literal.Scan(digits)
	return value{digits: n.Re}, value{}
}

func (e element) unsigned(data []byte) uint64 {
	switch len(data) {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(e.order.Uint16(data))
	case 4:
		return uint64(e.order.Uint32(data))
	}
	return e.order.Uint64(data)
}
