package shrink

import "bytes"

// maxFilledGap is the longest run of zeros that is written out. Longer ones would swell the file for little gain.
const maxFilledGap = 256

// A segment starts with its memory, 0, and then has its address between the instructions i32.const and end.
const segmentOpening, end = "\x00\x41", "\x0b"

func shrunkData(section []byte, goVersion string) ([]byte, error) {
	memory, err := initialMemory(section)
	if err != nil {
		return nil, err
	}
	if knowsTablesOf(goVersion) {
		if err := stripTables(memory); err != nil {
			return nil, err
		}
	}
	return segmentsOf(memory), nil
}

func initialMemory(section []byte) (memory []byte, err error) {
	r := &reader{rest: section}
	for range r.number() {
		if !r.skip(segmentOpening) {
			return nil, errUnknownLayout
		}
		address := int(r.signed())
		if address < 0 || !r.skip(end) {
			return nil, errUnknownLayout
		}
		data := r.take(r.number())
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory, r.err
}

// segmentsOf returns a data section of few segments. Go's linker leaves out each short run of zeros by starting a new
// one, up to 100,000 of them, and zeros compress where the segments' addresses do not.
func segmentsOf(memory []byte) []byte {
	var segments []byte
	count, gap := 0, make([]byte, maxFilledGap+1)
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		data, _, _ := bytes.Cut(rest, gap)
		segments = appendSigned(append(segments, segmentOpening...), len(memory)-len(rest))
		segments = appendSized(append(segments, end...), data)
		rest = bytes.TrimLeft(rest[len(data):], "\x00")
	}
	return append(appendNumber(nil, count), segments...)
}
