// Package shrink rewrites the WebAssembly that Go links, so that it compresses better.
package shrink

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	headerSize  = 8
	codeSection = 10
	dataSection = 11
)

var errUnknownLayout = errors.New("the WebAssembly that Go wrote has an unknown layout")

// Module rewrites a program that was built by the given release of Go, such as "go1.26.0". Its stack traces then name
// functions, but no files, lines, arguments or inlined calls.
func Module(module []byte, goVersion string) ([]byte, error) {
	r := &reader{rest: module}
	shrunk := slices.Clone(r.take(headerSize))
	for len(r.rest) > 0 {
		id := r.number()
		content := r.take(r.number())
		var err error
		switch id {
		case codeSection:
			content, err = shrunkCode(content)
		case dataSection:
			content, err = shrunkData(content, goVersion)
		}
		if err != nil {
			return nil, err
		}
		shrunk = appendSized(append(shrunk, byte(id)), content)
	}
	return shrunk, r.err
}

// appendNumber and appendSigned write LEB128 integers that are not negative.
func appendNumber(to []byte, n int) []byte { return binary.AppendUvarint(to, uint64(n)) }

func appendSigned(to []byte, n int) []byte {
	for ; n >= 0x40; n >>= 7 {
		to = append(to, byte(n)|0x80)
	}
	return append(to, byte(n))
}

func appendSized(to, content []byte) []byte {
	return append(appendNumber(to, len(content)), content...)
}

// A reader that has failed has nothing left to read.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail() { r.rest, r.err = nil, errUnknownLayout }

func (r *reader) take(size int) (taken []byte) {
	if size < 0 || size > len(r.rest) {
		r.fail()
		return nil
	}
	taken, r.rest = r.rest[:size], r.rest[size:]
	return taken
}

// skip reads the given bytes if they come next.
func (r *reader) skip(next string) bool {
	found := len(r.rest) >= len(next) && string(r.rest[:len(next)]) == next
	if found {
		r.take(len(next))
	}
	return found
}

// number reads an unsigned LEB128 integer.
func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.take(size)
	return int(value)
}

// signed reads a signed LEB128 integer.
func (r *reader) signed() (value int64) {
	for i, b := range r.rest {
		value |= int64(b&0x7f) << (7 * i)
		if b < 0x80 {
			r.take(i + 1)
			spare := max(0, 64-7*(i+1))
			return value << spare >> spare
		}
	}
	r.fail()
	return 0
}
