package table

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// input is the user's file. It counts the bytes read, and keeps the temporary files that give random access to a stream.
type input struct {
	stream     io.Reader
	whole      *io.SectionReader // nil for a pipe
	size, read int64
	spools     []*os.File
}

func newInput(file io.Reader) *input {
	in := &input{stream: file}
	seekable, ok := file.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return in
	}
	start, err := seekable.Seek(0, io.SeekCurrent)
	if err != nil {
		return in
	}
	// A device may seek and yet have no end.
	if end, err := seekable.Seek(0, io.SeekEnd); err == nil && end > start {
		in.size = end - start
		in.whole = io.NewSectionReader(seekable, start, in.size)
		in.stream = in.whole
	}
	return in
}

func (in *input) Read(p []byte) (int, error) {
	n, err := in.stream.Read(p)
	in.read += int64(n)
	return n, err
}

// spooled stores up to limit bytes of a stream that must be read out of order.
func (in *input) spooled(stream io.Reader, limit int64) (*io.SectionReader, error) {
	const keptInMemory = 4 << 20
	stream = io.LimitReader(stream, limit)
	start, err := io.ReadAll(io.LimitReader(stream, keptInMemory))
	if err != nil || len(start) < keptInMemory {
		return io.NewSectionReader(bytes.NewReader(start), 0, int64(len(start))), err
	}
	spool, err := os.CreateTemp("", "argand-*")
	if err != nil {
		return nil, fmt.Errorf("this is read out of order, and so needs a temporary file (a .npy file of its own would not): %w", err)
	}
	// Where an open file can be removed, not even a kill leaves it behind; elsewhere close removes it.
	_ = os.Remove(spool.Name())
	in.spools = append(in.spools, spool)
	size, err := io.Copy(spool, io.MultiReader(bytes.NewReader(start), stream))
	return io.NewSectionReader(spool, 0, size), err
}

func (in *input) close() {
	for _, spool := range in.spools {
		_ = spool.Close()
		_ = os.Remove(spool.Name())
	}
}

// reached counts progress by the rows of an array, whose bytes may be read in any order.
func (in *input) reached(row, rows int64) {
	in.read = int64(float64(in.size) * (float64(row) / float64(rows)))
}
