//go:build js && wasm

package bridge

import (
	"errors"
	"fmt"
	"io"

	"github.com/hack-pad/safejs"
)

// Each piece of a Blob costs a turn of the event loop, so they are fetched large.
const pieceSize = 1 << 20

// File reads the call's attachment, a Blob, a piece at a time, so that a file need not fit in memory.
func (c *Call) File() (*io.SectionReader, error) {
	blob, err := c.Attachment()
	if err != nil {
		return nil, err
	}
	size, err := blob.Get("size")
	if err != nil || size.Type() != safejs.TypeNumber {
		return nil, errors.New("this call needs a Blob or a File as its attachment")
	}
	length, err := size.Int()
	return io.NewSectionReader(&blobReader{blob: blob}, 0, int64(length)), err
}

type blobReader struct {
	blob  safejs.Value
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
	slice, err := r.blob.Call("slice", float64(offset), float64(offset)+float64(length))
	if err != nil {
		return err
	}
	promise, err := slice.Call("bytes")
	if err != nil {
		return err
	}
	array, err := await(promise)
	if err != nil {
		return err
	}
	if length, err = array.Length(); err != nil {
		return err
	}
	r.start, r.piece = offset, make([]byte, length)
	_, err = safejs.CopyBytesToGo(r.piece, array)
	return err
}

func await(promise safejs.Value) (value safejs.Value, failure error) {
	settled := make(chan struct{})
	fulfil, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	must(err)
	defer fulfil.Release()
	reject, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		failure = errors.New(safejs.Unsafe(args[0]).Call("toString").String())
		close(settled)
		return nil
	})
	must(err)
	defer reject.Release()
	if _, err := promise.Call("then", fulfil, reject); err != nil {
		return value, err
	}
	<-settled
	return value, failure
}
