package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

const npyMagic = "\x93NUMPY"

// A Shape is that of an array.
type Shape struct {
	Sides     []int64
	ByColumns bool // the first index runs fastest, as in Fortran
}

// String writes the sides as Python does.
func (s Shape) String() string {
	var sides []string
	for _, side := range s.Sides {
		sides = append(sides, strconv.FormatInt(side, 10))
	}
	if len(sides) == 1 {
		return "(" + sides[0] + ",)"
	}
	return "(" + strings.Join(sides, ", ") + ")"
}

func (s Shape) elements() int64 {
	n := int64(1)
	for _, side := range s.Sides {
		n *= side
	}
	return n
}

// mostElements keeps an array's size in bytes from overflowing.
const mostElements = 1 << 50

// An npyHeader describes an array.
type npyHeader struct {
	element
	shape  Shape
	length int64 // of the header itself
}

var errBadHeader = errors.New("the .npy header is damaged; save the array again with numpy.save")

func readNPYHeader(file io.Reader) (h npyHeader, err error) {
	start := make([]byte, len(npyMagic)+2)
	if _, err := io.ReadFull(file, start); err != nil {
		return h, orIfCutShort(err, errBadHeader)
	}
	if !strings.HasPrefix(string(start), npyMagic) {
		return h, errors.New("this is not a .npy array")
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
		return h, errors.New("the array has named fields; save them as the arrays of a .npz file, with numpy.savez(file, **{name: a[name] for name in a.dtype.names})")
	}
	description, hasType := between("'descr':'", "'")
	shape, hasShape := between("'shape':(", ")")
	h.shape.ByColumns = strings.Contains(dictionary, "'fortran_order':True")
	if !hasType || !hasShape || !h.shape.ByColumns && !strings.Contains(dictionary, "'fortran_order':False") {
		return h, errBadHeader
	}
	if h.element, err = parseElement(description); err != nil {
		return h, err
	}

	const mostSides = 64 // NumPy's own limit
	for side := range strings.FieldsFuncSeq(shape, func(r rune) bool { return r == ',' }) {
		n, err := strconv.ParseInt(strings.TrimSuffix(side, "L"), 10, 64)
		if err != nil || n < 0 || n > mostElements/max(h.shape.elements(), 1) || len(h.shape.Sides) == mostSides {
			return h, errBadHeader
		}
		h.shape.Sides = append(h.shape.Sides, n)
	}
	if h.shape.elements() == 0 {
		return h, fmt.Errorf("the array's shape is %v, so it holds no numbers", h.shape)
	}
	return h, nil
}
