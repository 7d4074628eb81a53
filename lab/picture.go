package lab

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/engine"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/newton"
	"github.com/argand/argand/internal/numeral"
	"github.com/argand/argand/internal/portrait"
)

// Picture is a Window, coloured.
type Picture struct {
	Layout
	Legend  []LegendEntry `json:"legend"`
	Flagged float64       `json:"flagged"` // the share of the judged pixels that fail, from 0 to 1
	Judged  uint64        `json:"judged"`  // the pixels, but for special ones
	// Wheel is set in a picture of a function's values: the colours of evenly spaced phases, from 0 anticlockwise.
	Wheel []string `json:"wheel,omitempty"`
	// Device names where the numbers were computed. What is too large to compile for the lab's adapter runs on the CPU.
	Device string `json:"device"`
	// Reference says what the numbers were judged against, if anything, and where that was computed.
	Reference string `json:"reference,omitempty"`
	// Pixels holds red, green, blue and alpha for each pixel, row by row from the top left.
	Pixels []byte `json:"-"`
}

// paint fills the pixels, and counts those of each entry of the legend. A pixel that is of none has the entry −1.
func (p *Picture) paint(colourOf func(pixel int) (colour portrait.Colour, entry int)) {
	pixels := p.Scene.Width * p.Scene.Height
	p.Pixels = make([]byte, 0, 4*pixels)
	for pixel := range pixels {
		colour, entry := colourOf(pixel)
		p.Pixels = append(p.Pixels, colour[0], colour[1], colour[2], 0xff)
		if entry >= 0 {
			p.Legend[entry].Count++
		}
	}
	for i, entry := range p.Legend {
		p.Legend[i].Share = float64(entry.Count) / float64(pixels)
	}
}

// flag takes the legend's entries from first up to end for failures, and any after those for special.
func (p *Picture) flag(first, end int) {
	var failed uint64
	for i, entry := range p.Legend[:end] {
		if p.Judged += entry.Count; i >= first {
			failed += entry.Count
		}
	}
	p.Flagged = float64(failed) / float64(max(p.Judged, 1))
}

func coloursOf(legend []LegendEntry, dark bool) []portrait.Colour {
	colours := make([]portrait.Colour, len(legend))
	for i, entry := range legend {
		colours[i] = portrait.Parse(entry.Light)
		if dark {
			colours[i] = portrait.Parse(entry.Dark)
		}
	}
	return colours
}

// A program names a kernel function that pictures run.
type program struct {
	library  *kernel.Library
	function string
	target   kernel.Target
	scheme   string // what package newton divides by
	onCPU    bool
}

// pictureCache keeps compiled programs, and the values of functions on the last window: a formula's two pictures share
// them, and all formulas share the reference.
type pictureCache struct {
	mutex   sync.Mutex
	kernels map[program]engine.Kernel
	sheet   sheet
	values  map[program]computed
}

// A sheet is the arguments of a function over a window.
type sheet struct {
	window   Window
	function string
	exponent string
}

// maxKernels keeps a user who edits a scheme all day from filling the memory.
const maxKernels = 128

// computed is a program's results, and the name of the device that gave them.
type computed struct {
	columns [][]uint64
	device  string
}

func (l *Lab) kernelOf(ctx context.Context, p program) (k engine.Kernel, err error) {
	cache := &l.pictures
	cache.mutex.Lock()
	k, found := cache.kernels[p]
	cache.mutex.Unlock()
	if found {
		return k, nil
	}
	library, device := p.library, l.device
	if p.scheme != "" {
		if library, err = newton.WithScheme(library, p.scheme); err != nil {
			return k, err
		}
	}
	if p.onCPU {
		device = nil
	}
	if k, err = engine.NewKernel(ctx, device, library, p.function, p.target); err != nil {
		return k, err
	}
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	if cache.kernels == nil || len(cache.kernels) >= maxKernels {
		cache.kernels = map[program]engine.Kernel{}
	}
	cache.kernels[p] = k
	return k, nil
}

// compute runs a program on some points, with the same further arguments for each.
func (l *Lab) compute(ctx context.Context, p program, points [][]uint64, further []uint64, progress Progress) (computed, error) {
	k, err := l.kernelOf(ctx, p)
	if err != nil {
		return computed{}, err
	}
	in := slices.Clone(points)
	for _, argument := range further {
		in = append(in, slices.Repeat([]uint64{argument}, len(points[0])))
	}
	result := computed{device: new(Lab).place().Name}
	if k.OnDevice() {
		result.device = l.place().Name
	}
	result.columns, err = k.Run(ctx, in, progress)
	return result, err
}

// remembered returns the values of a program on a sheet, computing them unless they are kept.
func (c *pictureCache) remembered(s sheet, p program, compute func() (computed, error)) (computed, error) {
	c.mutex.Lock()
	if c.sheet != s {
		c.sheet, c.values = s, map[program]computed{}
	}
	kept := c.values
	values, found := kept[p]
	c.mutex.Unlock()
	if found {
		return values, nil
	}
	values, err := compute()
	if err == nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		kept[p] = values
	}
	return values, err
}

// parseWithin reads a complex literal that the format must be able to hold.
func parseWithin(f fp.Format, role, text string) ([2]uint64, error) {
	parts, notes, err := numeral.ParseOperand(f, role, text)
	if len(notes) > 0 {
		err = errors.New(notes[0] + " Choose a value within the format, or a wider format")
	}
	return parts, err
}
