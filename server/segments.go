package server

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	wasmHeaderSize = 8
	dataSection    = 11
	// A segment starts with its memory, 0, and the instruction i32.const.
	segmentOpening = "\x00\x41"
	// maxFilledGap is the longest run of zeros that is written out. Longer ones would swell the file for little gain.
	maxFilledGap = 256
)

var errUnknownLayout = errors.New("the WebAssembly that Go wrote has an unknown layout")

// joinSegments returns a WebAssembly module that means the same and compresses some 6% better. Go's linker leaves out
// each short run of zeros by starting a new data segment, up to 100,000 of them, and zeros compress where the
// segments' addresses do not.
func joinSegments(module []byte) ([]byte, error) {
	r := &wasmReader{rest: module}
	joined := slices.Clone(r.take(wasmHeaderSize))
	for len(r.rest) > 0 {
		id := r.number()
		content := r.take(r.number())
		if id == dataSection {
			var err error
			if content, err = joinedData(content); err != nil {
				return nil, err
			}
		}
		joined = appendSized(append(joined, byte(id)), content)
	}
	return joined, r.err
}

type segment struct {
	address int
	header  []byte // up to the size of the data
	data    []byte
}

func joinedData(section []byte) ([]byte, error) {
	r := &wasmReader{rest: section}
	var segments []segment
	for range r.number() {
		start := r.rest
		if string(r.take(len(segmentOpening))) != segmentOpening {
			return nil, errUnknownLayout
		}
		next := segment{address: r.number()}
		r.take(1) // the instruction end
		next.header = start[:len(start)-len(r.rest)]
		next.data = slices.Clone(r.take(r.number()))
		if len(segments) > 0 {
			last := &segments[len(segments)-1]
			if gap := next.address - last.address - len(last.data); gap >= 0 && gap <= maxFilledGap {
				last.data = append(append(last.data, make([]byte, gap)...), next.data...)
				continue
			}
		}
		segments = append(segments, next)
	}
	joined := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		joined = appendSized(append(joined, s.header...), s.data)
	}
	return joined, r.err
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

// A wasmReader that has failed has nothing left to read.
type wasmReader struct {
	rest []byte
	err  error
}

func (r *wasmReader) take(size int) (taken []byte) {
	if size < 0 || size > len(r.rest) {
		r.rest, r.err = nil, errUnknownLayout
		return nil
	}
	taken, r.rest = r.rest[:size], r.rest[size:]
	return taken
}

// number reads a LEB128 integer that is not negative, which reads the same signed as unsigned.
func (r *wasmReader) number() int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.rest, r.err = nil, errUnknownLayout
		return 0
	}
	r.take(size)
	return int(value)
}
