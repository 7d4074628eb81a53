//go:build js && wasm

package bridge

import (
	"errors"
	"fmt"
	"io"
	"syscall/js"
)

// Each piece of a Blob costs a turn of the event loop, so they are fetched large.
const pieceSize = 1 << 20

// File reads the call's attachment, a Blob, a piece at a time, so that a file need not fit in memory.
func (c *Call) File() (*io.SectionReader, error) {
	blob := c.job.Get("attachment")
	if blob.Type() != js.TypeObject || blob.Get("size").Type() != js.TypeNumber {
		return nil, errors.New("this call needs a Blob or a File as its attachment")
	}
	return io.NewSectionReader(&blobReader{blob: blob}, 0, int64(blob.Get("size").Float())), nil
}

type blobReader struct {
	blob  js.Value
	start int64 // of piece, in the blob
	piece []byte
}

func (r *blobReader) ReadAt(into []byte, offset int64) (int, error) {
	if offset < r.start || offset+int64(len(into)) > r.start+int64(len(r.piece)) {
		if err := r.fetch(offset, max(len(into), pieceSize)); err != nil {
			return 0, fmt.Errorf("cannot read the file; if it has changed, choose it again: %w", err)
		}
	}
	n := copy(into, r.piece[offset-r.start:])
	if n < len(into) {
		return n, io.EOF
	}
	return n, nil
}

func (r *blobReader) fetch(offset int64, length int) error {
	settled := make(chan error)
	fulfil := js.FuncOf(func(_ js.Value, args []js.Value) any {
		r.start, r.piece = offset, make([]byte, args[0].Length())
		js.CopyBytesToGo(r.piece, args[0])
		close(settled)
		return nil
	})
	defer fulfil.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- errors.New(args[0].Call("toString").String())
		return nil
	})
	defer reject.Release()
	r.blob.Call("slice", float64(offset), float64(offset)+float64(length)).Call("bytes").Call("then", fulfil, reject)
	return <-settled
}
