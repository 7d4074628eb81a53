package colour

import (
	"math"
	"sync"
)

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

// ofValue returns the colour of a finite value other than zero. The shading repeats when the modulus has doubled octaves times.
func ofValue(re, im, octaves float64) Colour {
	phase := int(math.Floor(math.Atan2(im, re)/(2*math.Pi)*phases)) + phases
	// Taking out the larger part keeps the modulus from overflowing.
	larger := max(math.Abs(re), math.Abs(im))
	bands := (math.Log2(larger) + math.Log2(math.Hypot(re/larger, im/larger))) / octaves
	return palette()[phase%phases][int(math.Floor(bands*shades))&(shades-1)]
}

// PaintValues returns the Pixels of complex values, and a legend of those that have no phase.
func PaintValues(width, height int, octaves float64, valueAt func(pixel int) (re, im float64)) ([]byte, Legend) {
	const zero, infinite, nan, ordinary, hatch = 0, 1, 2, 3, 6
	legend := Legend{
		zero:     {Name: "zero", Meaning: "both parts are zero", Light: "#0c0c10", Dark: "#0c0c10"},
		infinite: {Name: "infinite", Meaning: "a part is infinite", Light: "#ffffff", Dark: "#ffffff"},
		nan:      {Name: "NaN, hatched", Meaning: "a part is NaN", Light: "#e5302a", Dark: "#e5302a"},
	}
	colours, cells := legend.Palette(false), make([]byte, width*height)
	pixels := Pixels(len(cells), func(pixel int) Colour {
		switch re, im := valueAt(pixel); {
		case math.IsNaN(re) || math.IsNaN(im):
			if cells[pixel] = nan; (pixel%width+pixel/width)%hatch == 0 {
				return colours[zero]
			}
		case math.IsInf(re, 0) || math.IsInf(im, 0):
			cells[pixel] = infinite
		case re == 0 && im == 0:
			cells[pixel] = zero
		default:
			cells[pixel] = ordinary
			return ofValue(re, im, octaves)
		}
		return colours[cells[pixel]]
	})
	legend.Tally(cells)
	return pixels, legend
}

// Wheel returns the colours of evenly spaced phases, from 0 anticlockwise.
func Wheel() []string {
	colours := make([]string, 2*sectors)
	for i := range colours {
		colours[i] = onWheel(float64(i)/float64(len(colours)), 0).String()
	}
	return colours
}
