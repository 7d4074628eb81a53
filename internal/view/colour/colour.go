// Package colour is the one place where pixels get their colours, for the page and for the command's figures alike.
package colour

import "encoding/hex"

// Colour is red, green and blue in sRGB.
type Colour [3]uint8

// Parse reads a colour of the program's own, written as "#rrggbb".
func Parse(text string) (colour Colour) {
	_, _ = hex.Decode(colour[:], []byte(text[1:]))
	return colour
}

func (c Colour) String() string { return "#" + hex.EncodeToString(c[:]) }

// Faded moves a colour towards white as an iteration takes more steps: half of the way at the number halfway.
func (c Colour) Faded(steps, halfway uint64) Colour {
	for i, channel := range c {
		c[i] += uint8(uint64(255-channel) * steps * steps / (steps*steps + halfway*halfway))
	}
	return c
}

// LegendEntry is one colour of a map.
type LegendEntry struct {
	Name    string  `json:"name"` // in an error map, a class of error
	Meaning string  `json:"meaning"`
	Light   string  `json:"light"` // "#rrggbb", for a light page
	Dark    string  `json:"dark"`
	Count   uint64  `json:"count"` // pixels
	Share   float64 `json:"share"`
}

// A Legend is the colours of a picture. A pixel's cell is its index in that.
type Legend []LegendEntry

// Palette returns the colours for a light page or a dark one.
func (l Legend) Palette(dark bool) []Colour {
	colours := make([]Colour, len(l))
	for i, entry := range l {
		if colours[i] = Parse(entry.Light); dark {
			colours[i] = Parse(entry.Dark)
		}
	}
	return colours
}

// Tally gives each entry its count and share of the cells, and returns how many are of no entry.
func (l Legend) Tally(cells []byte) (others uint64) {
	var counts [256]uint64
	for _, cell := range cells {
		counts[cell]++
	}
	for i := range l {
		l[i].Count, l[i].Share = counts[i], float64(counts[i])/float64(len(cells))
	}
	return uint64(len(cells)) - l.Total()
}

// Total adds up the counts.
func (l Legend) Total() (pixels uint64) {
	for _, entry := range l {
		pixels += entry.Count
	}
	return pixels
}

// Paint returns the Pixels of cells that all have an entry.
func (l Legend) Paint(cells []byte, dark bool) []byte {
	palette := l.Palette(dark)
	return Pixels(len(cells), func(pixel int) Colour { return palette[cells[pixel]] })
}

// Pixels returns red, green, blue and alpha for each pixel, as a canvas and an image.RGBA hold them.
func Pixels(count int, colourOf func(pixel int) Colour) []byte {
	pixels := make([]byte, 0, 4*count)
	for pixel := range count {
		c := colourOf(pixel)
		pixels = append(pixels, c[0], c[1], c[2], 0xff)
	}
	return pixels
}
