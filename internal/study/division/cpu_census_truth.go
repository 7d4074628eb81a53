package division

import (
	"math"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
)

// This file finds a census's reference by tables and float64 estimates. It calls study.Bisect, whose results it has,
// only where an estimate is too near a tie to decide.

// A cell is the float64s that agree in sign, exponent and six bits of fraction. No midpoint of a format of up to 8 bits
// lies inside one.
const cellShift = 46

// byteFormat holds the tables of a format of up to 8 bits.
type byteFormat struct {
	soft.Format
	values [256]float64
	kinds  [256]uint8
	// nearest holds the encoding that the inside of each cell rounds to.
	nearest [1 << (64 - cellShift)]uint8
	// parts holds study.ClassifyPart by the exact part and the result.
	parts                             [256][256]struct{ class, steps uint8 }
	minNormalSquared, roundoffSquared float64
}

var byteFormats sync.Map // by fp.Format

func byteFormatOf(f fp.Format) *byteFormat {
	b, found := byteFormats.Load(f)
	if !found {
		b, _ = byteFormats.LoadOrStore(f, newByteFormat(f))
	}
	return b.(*byteFormat)
}

func newByteFormat(f fp.Format) *byteFormat {
	minNormal, roundoff := f.Float64(f.MinNormal()), f.Float64(f.Eps())/2
	b := &byteFormat{Format: soft.Format(f), minNormalSquared: minNormal * minNormal, roundoffSquared: roundoff * roundoff}
	encodings := uint32(1) << f.Width()
	for x := range encodings {
		b.values[x], b.kinds[x] = f.Float64(uint64(x)), kindOf(f, uint64(x))
		for result := range encodings {
			class, steps := study.ClassifyPart(b.Format, x, result)
			b.parts[x][result].class, b.parts[x][result].steps = uint8(class), uint8(steps)
		}
	}
	largest, overflow, encoding := f.Max(), f.Inf(), uint64(0)
	for cell := range len(b.nearest) / 2 {
		if encoding < overflow {
			// The step past the largest value is as long as the one before it.
			below := min(encoding, largest-1)
			if midpoint := b.values[encoding] + (b.values[below+1]-b.values[below])/2; math.Float64frombits(uint64(cell)<<cellShift) >= midpoint {
				encoding++
			}
		}
		b.nearest[cell], b.nearest[cell+len(b.nearest)/2] = uint8(encoding), uint8(f.Neg(encoding))
	}
	return b
}

// truth is the true quotient of one quadruple, to float64's precision and rounded to the format.
type truth struct {
	re, im float64
	unit   float64 // the square of a normwise error of one roundoff; 0 for special operands
	exact  [2]uint8
}

// fill puts quadruples into a chunk, one for each truth. Their indices start at first, and are a stride apart.
func (b *byteFormat) fill(c *chunk, truths []truth, first, stride uint32) {
	bits := uint32(b.ExponentBits()+b.FractionBits()) & 7
	for i := 0; i < len(truths); i++ {
		z := study.Quadruple(b.Format, first+uint32(i)*stride)
		if c.setOperands(i, z); stride != study.OrbitSize {
			continue
		}
		// The first quadruples of the next orbits differ in d alone, until that has had every value.
		low := uint64(first/stride+uint32(i)) & (2<<bits - 1)
		for end := min(i+int(2<<bits-1-low), len(truths)-1); i < end; {
			i, low = i+1, low+1
			at := uint(i) % chunkSize
			c.operands[0][at], c.operands[1][at], c.operands[2][at], c.operands[3][at] = z[0], z[1], z[2], low>>1|low&1<<bits
		}
	}
	for i := 0; i < len(truths); i++ {
		if i = b.estimate(c, truths, i); i < len(truths) {
			exact := study.Bisect(b.Format, c.operandsAt(i))
			truths[i].exact = [2]uint8{uint8(exact[0]), uint8(exact[1])}
		}
	}
	if b.HasNaN() {
		return
	}
	// Here the largest value may stand for an overflow. So small a unit leaves each such result to study.Normwise.
	for i := range truths {
		if t := &truths[i]; t.unit != 0 && max(b.kinds[t.exact[0]], b.kinds[t.exact[1]]) == infiniteKind {
			t.unit = math.SmallestNonzeroFloat64
		}
	}
}

// estimate finds the truths from the one at i on, up to the first whose rounding a relative error of 2^−40 could change.
// It returns that one's place, having left only its exact unset, or else the number of truths.
func (b *byteFormat) estimate(c *chunk, truths []truth, i int) int {
	const less, more = 1 - 0x1p-40, 1 + 0x1p-40
	round := func(x float64) uint8 { return b.nearest[math.Float64bits(x)>>cellShift] }
	floor := math.Float64bits(b.minNormalSquared)
	for ; i < len(truths); i++ {
		t, at := &truths[i], uint(i)%chunkSize
		p, q := b.values[uint8(c.operands[0][at])], b.values[uint8(c.operands[1][at])]
		r, s := b.values[uint8(c.operands[2][at])], b.values[uint8(c.operands[3][at])]
		// The products are exact, so each sum rounds once whether or not the compiler fuses it.
		reciprocal := 1 / (r*r + s*s)
		re, im := (p*r+q*s)*reciprocal, (q*r-p*s)*reciprocal
		norm := re*re + im*im
		if !(norm <= math.MaxFloat64) {
			t.unit = 0
			continue
		}
		t.re, t.im, t.unit = re, im, math.Float64frombits(max(math.Float64bits(norm), floor))*b.roundoffSquared
		x, y := round(re*less), round(im*less)
		if x != round(re*more) || y != round(im*more) {
			break
		}
		t.exact[0], t.exact[1] = x, y
	}
	return i
}
