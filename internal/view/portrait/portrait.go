// Package portrait colours complex values, and the basins of an iteration.
package portrait

import (
	"encoding/hex"
	"math"
	"sync"
)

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

const (
	phases  = 360
	shades  = 16 // of each band of modulus
	sectors = 12
)

// onWheel goes round a circle in Oklab whose axes are lightness and blue–yellow, which readers who confuse red and green
// see too: light at 1, yellow at i, dark at −1 and blue at −i.
func onWheel(turns, lighter float64) Colour {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return oklab(0.67+0.2*cos+lighter, -0.075*cos, 0.125*sin)
}

// oklab converts from Björn Ottosson's colour space.
func oklab(lightness, a, b float64) (colour Colour) {
	cube := func(x float64) float64 { return x * x * x }
	long := cube(lightness + 0.3963377774*a + 0.2158037573*b)
	medium := cube(lightness - 0.1055613458*a - 0.0638541728*b)
	short := cube(lightness - 0.0894841775*a - 1.2914855480*b)
	for i, linear := range [3]float64{
		4.0767416621*long - 3.3077115913*medium + 0.2309699292*short,
		-1.2684380046*long + 2.6097574011*medium - 0.3413193965*short,
		-0.0041960863*long - 0.7034186147*medium + 1.7076147010*short,
	} {
		linear = min(max(linear, 0), 1)
		encoded := 12.92 * linear
		if linear > 0.0031308 {
			encoded = 1.055*math.Pow(linear, 1/2.4) - 0.055
		}
		colour[i] = uint8(math.Round(255 * encoded))
	}
	return colour
}

// The lightness has a sawtooth in the phase and one in the modulus, whose edges make the grid that a conformal map keeps square.
var palette = sync.OnceValue(func() (table *[phases][shades]Colour) {
	table = new([phases][shades]Colour)
	for phase := range table {
		turns := (float64(phase) + 0.5) / phases
		_, inSector := math.Modf(turns * sectors)
		for shade := range shades {
			table[phase][shade] = onWheel(turns, 0.09*(float64(shade)/shades-0.5)+0.045*(inSector-0.5))
		}
	}
	return table
})

// Of returns the colour of a finite value other than zero. The shading repeats when the modulus has doubled octaves times.
func Of(re, im, octaves float64) Colour {
	phase := int(math.Floor(math.Atan2(im, re)/(2*math.Pi)*phases)) + phases
	// Taking out the larger part keeps the modulus from overflowing.
	larger := max(math.Abs(re), math.Abs(im))
	bands := (math.Log2(larger) + math.Log2(math.Hypot(re/larger, im/larger))) / octaves
	return palette()[phase%phases][int(math.Floor(bands*shades))&(shades-1)]
}

// Wheel returns the colours of evenly spaced phases, from 0 anticlockwise.
func Wheel() []string {
	colours := make([]string, 2*sectors)
	for i := range colours {
		colours[i] = onWheel(float64(i)/float64(len(colours)), 0).String()
	}
	return colours
}
