package table

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/setting"
)

// An element is a NumPy type of number.
type element struct {
	order  binary.ByteOrder
	kind   byte // NumPy's letter: f, c, i, u, or V for mere bytes
	size   int
	format fp.Format // of a float, or of a complex number's parts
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
	case "V1", "V2", "f1": // how numpy.save writes the narrow floats of ml_dtypes, without saying which
		name = "V" + name[1:]
	default:
		return e, fmt.Errorf("the array's type is %s; save it as float16, float32, float64, complex64, complex128 or an integer type",
			literal.Quote(description))
	}
	var err error
	e.kind = name[0]
	e.size, err = strconv.Atoi(name[1:])
	return e, err
}

// holding returns how the element is read for a field. NumPy has no type for most narrow formats, so arrays of them are
// saved as unsigned integers or as bytes, and only the user can say whose encodings those are.
func (e element) holding(field Field, formats []fp.Format) (element, error) {
	isNarrow := func(f fp.Format) bool { return f.Width() <= 16 }
	asksNarrow := slices.ContainsFunc(formats, isNarrow) && !field.Integer && field.Format == 0
	if e.kind != 'V' && (e.format != 0 || e.size > 2 || !asksNarrow) {
		return e, nil
	}
	if e.kind != 'i' && asksNarrow && len(formats) == 1 && formats[0].Size() == e.size {
		e.kind, e.format = 'f', formats[0]
		return e, nil
	}
	name := fmt.Sprintf("%s%d", map[byte]string{'i': "int", 'u': "uint", 'V': "void"}[e.kind], 8*e.size)
	return e, fmt.Errorf("the array's type is %s, which may hold numbers or their encodings. Save numbers as float32; "+
		"save encodings as uint8 for a format of up to 8 bits or as uint16 for one of up to 16, and "+setting.Format, name)
}

func (e element) holds() content {
	if e.kind == 'c' {
		return complexes
	}
	return reals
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
