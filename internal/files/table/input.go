package table

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// input is the user's file. It counts the bytes read, and gives random access to a file that is stored by columns.
type input struct {
	stream     io.Reader
	whole      *io.SectionReader // nil for a pipe
	size, read int64
	spool      *os.File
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

// randomAccess returns the bytes from offset on, which rest has still to read. Those of a pipe are stored first, but
// no more than limit of them.
func (in *input) randomAccess(rest io.Reader, offset, limit int64) (*io.SectionReader, error) {
	const keptInMemory = 16 << 20
	if in.whole != nil {
		return io.NewSectionReader(in.whole, offset, in.size-offset), nil
	}
	rest = io.LimitReader(rest, limit)
	if limit <= keptInMemory {
		stored, err := io.ReadAll(rest)
		return io.NewSectionReader(bytes.NewReader(stored), 0, int64(len(stored))), err
	}
	var err error
	if in.spool, err = os.CreateTemp("", "argand-*.npy"); err != nil {
		return nil, fmt.Errorf("an array that is stored by columns needs a temporary file when it comes through a pipe: %w", err)
	}
	// Where an open file can be removed, not even a kill leaves it behind; elsewhere close removes it.
	_ = os.Remove(in.spool.Name())
	size, err := io.Copy(in.spool, rest)
	return io.NewSectionReader(in.spool, 0, size), err
}

func (in *input) close() {
	if in.spool != nil {
		_ = in.spool.Close()
		_ = os.Remove(in.spool.Name())
	}
}
