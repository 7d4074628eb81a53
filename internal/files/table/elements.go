package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/argand/argand/core/fp"
)

// elementSource reads arrays of one shape side by side. A row is an element of each, and the last index runs fastest.
type elementSource struct {
	arrays      []*array // one for each binding
	bindings    []binding
	streams     []io.Reader
	buffer      [16]byte
	blockData   []byte
	done, total int64
}

// openElements takes an array for each of the layout's slots.
func openElements(arrays []*array, l layout, options Options) (opened, error) {
	first := arrays[0]
	e := &elementSource{arrays: arrays, total: first.shape.elements()}
	for i, s := range l.slots() {
		a := arrays[i]
		if !slices.Equal(a.shape.Sides, first.shape.Sides) {
			return opened{}, fmt.Errorf("the shape of %s is %v, and that of %s is %v; give them one, as numpy.broadcast_arrays does",
				first.name, first.shape, a.name, a.shape)
		}
		b, err := a.bind(s, options)
		var stream io.Reader = a.data
		if err == nil && a.shape.ByColumns {
			err, stream = a.allowRandomAccess(), &transposer{array: a}
		}
		if err != nil {
			return opened{}, a.named(err)
		}
		e.bindings, e.streams = append(e.bindings, b), append(e.streams, stream)
	}
	return opened{source: e, layout: l, format: formatOf(e.bindings), shape: &Shape{Sides: first.shape.Sides}}, nil
}

// formatOf returns the widest format among the floats that are read, or none if integers are read as floats.
func formatOf(bindings []binding) (widest fp.Format) {
	for _, b := range bindings {
		switch {
		case b.field.Integer:
		case b.format == 0:
			return 0
		case widest == 0 || b.format.Width() > widest.Width():
			widest = b.format
		}
	}
	return cmp.Or(widest, bindings[0].format)
}

func (e *elementSource) notes() []string { return nil }

func (e *elementSource) next(row []value) (uint64, error) {
	for i, a := range e.arrays {
		if e.done == e.total {
			if err := a.end(); !errors.Is(err, io.EOF) || i == len(e.arrays)-1 {
				return 0, a.named(err)
			}
			continue
		}
		data := e.buffer[:a.size]
		if _, err := io.ReadFull(e.streams[i], data); err != nil {
			return 0, a.named(orIfCutShort(err, a.cutShort()))
		}
		row = e.bindings[i].fill(row, data)
	}
	e.done++
	e.arrays[0].input.reached(e.done, e.total)
	return uint64(e.done), nil
}
