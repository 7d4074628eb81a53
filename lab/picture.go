package lab

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/view/portrait"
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

// pictureCache keeps the values of functions on the last window: a formula's two pictures share them, and all formulas
// share the reference.
type pictureCache struct {
	mutex  sync.Mutex
	sheet  sheet
	values map[plan.Job]computed
	// linked keeps the libraries in which Newton's method divides by a scheme.
	linked plan.Cache
}

// A sheet is the arguments of a function over a window.
type sheet struct {
	window   Window
	function string
	exponent string
}

// computed is a program's results, and the name of the device that gave them.
type computed struct {
	columns [][]uint64
	device  string
}

// pictureJob returns the job of a picture's kernel function.
func pictureJob(f fp.Format, candidate subject.Candidate) plan.Job {
	return plan.Job{Candidate: candidate, Format: f, IfLarge: plan.UseCPU}
}

// compute runs a job on some points, with the same further arguments for each.
func (l *Lab) compute(ctx context.Context, job plan.Job, points [][]uint64, further []uint64, progress Progress) (computed, error) {
	k, err := l.runner.Prepare(ctx, job)
	if err != nil {
		return computed{}, err
	}
	in := slices.Clone(points)
	for _, argument := range further {
		in = append(in, slices.Repeat([]uint64{argument}, len(points[0])))
	}
	result := computed{device: new(Lab).place().Name}
	if k.OnAdapter() {
		result.device = l.place().Name
	}
	result.columns, err = k.Run(ctx, in, progress)
	return result, err
}

// remembered returns the values of a program on a sheet, computing them unless they are kept.
func (c *pictureCache) remembered(s sheet, p plan.Job, compute func() (computed, error)) (computed, error) {
	c.mutex.Lock()
	if c.sheet != s {
		c.sheet, c.values = s, map[plan.Job]computed{}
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
