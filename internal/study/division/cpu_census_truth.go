package division

import (
	"math"
	"math/bits"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
)

// This file finds a census's reference by tables and float64 estimates. It calls study.Bisect, whose results it has,
// only where an estimate is too near a tie to decide.

// A cell is the float64s that agree in sign, exponent and four bits of fraction. No midpoint of an 8-bit format lies
// inside one.
const cellShift = 48

// byteFormat holds the tables of an 8-bit format.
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

var byteFormats = map[fp.Format]func() *byteFormat{
	fp.E4M3: sync.OnceValue(func() *byteFormat { return newByteFormat(fp.E4M3) }),
	fp.E5M2: sync.OnceValue(func() *byteFormat { return newByteFormat(fp.E5M2) }),
}

func newByteFormat(f fp.Format) *byteFormat {
	minNormal, roundoff := f.Float64(f.MinNormal()), f.Float64(f.Eps())/2
	b := &byteFormat{Format: soft.Format(f), minNormalSquared: minNormal * minNormal, roundoffSquared: roundoff * roundoff}
	for x := range b.values {
		b.values[x], b.kinds[x] = f.Float64(uint64(x)), kindOf(f, uint64(x))
	}
	for exact := range uint32(256) {
		for result := range uint32(256) {
			class, steps := study.ClassifyPart(b.Format, exact, result)
			b.parts[exact][result].class, b.parts[exact][result].steps = uint8(class), uint8(steps)
		}
	}
	largest, encoding := uint8(f.Max()), uint8(0)
	for cell := range len(b.nearest) / 2 {
		if encoding <= largest {
			// The step past the largest value is as long as the one before it.
			below := min(encoding, largest-1)
			if midpoint := b.values[encoding] + (b.values[below+1]-b.values[below])/2; math.Float64frombits(uint64(cell)<<cellShift) >= midpoint {
				encoding++
			}
		}
		b.nearest[cell], b.nearest[cell+len(b.nearest)/2] = encoding, encoding|0x80
	}
	return b
}

// truth is the true quotient of one quadruple, to float64's precision and rounded to the format.
type truth struct {
	re, im float64
	unit   float64 // the square of a normwise error of one roundoff; 0 for special operands
	exact  [2]uint8
}

// solve finds the truths of consecutive orbits, each for its first quadruple.
func (b *byteFormat) solve(truths []truth, first uint32) {
	for i := 0; i < len(truths); i++ {
		if i += b.estimate(truths[i:], first+uint32(i)); i < len(truths) {
			exact := study.Bisect(b.Format, study.Quadruple((first+uint32(i))*study.OrbitSize))
			truths[i].exact = [2]uint8{uint8(exact[0]), uint8(exact[1])}
		}
	}
}

// estimate is solve up to the first orbit whose rounding a relative error of 2^−40 could change. It returns that
// orbit's place, having left only its exact unset, or else the number of orbits.
func (b *byteFormat) estimate(truths []truth, first uint32) int {
	const less, more = 1 - 0x1p-40, 1 + 0x1p-40
	round := func(x float64) uint8 { return b.nearest[math.Float64bits(x)>>cellShift] }
	floor := math.Float64bits(b.minNormalSquared)
	for i := range truths {
		orbit, t := first+uint32(i), &truths[i]
		p, q, r, s := b.values[firstA(orbit)], b.values[firstB(orbit)], b.values[firstC(orbit)], b.values[firstD(orbit)]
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
			return i
		}
		t.exact[0], t.exact[1] = x, y
	}
	return len(truths)
}

// These are the parts of an orbit's first study.Quadruple, whose array the compiler would not keep in registers.
func firstA(orbit uint32) uint8 { return uint8(orbit >> 22 & 127) }
func firstB(orbit uint32) uint8 { return uint8(orbit >> 15 & 127) }
func firstC(orbit uint32) uint8 { return uint8(orbit >> 8 & 127) }
func firstD(orbit uint32) uint8 { return bits.RotateLeft8(uint8(orbit), -1) }

// A sheet is one worker's truths, for the samples in its chunk.
type sheet struct {
	truths [chunkSize]truth
	orbits [chunkSize/study.OrbitSize + 1]truth
}

// fillOrbits puts the first quadruples of count orbits into a chunk, and returns their truths.
func (b *byteFormat) fillOrbits(c *chunk, s *sheet, first uint32, count int) []truth {
	truths := s.truths[:count]
	for i := range truths {
		orbit := first + uint32(i)
		c.operands[0][i], c.operands[1][i] = uint64(firstA(orbit)), uint64(firstB(orbit))
		c.operands[2][i], c.operands[3][i] = uint64(firstC(orbit)), uint64(firstD(orbit))
	}
	b.solve(truths, first)
	return truths
}

// A variant is the signs in which a quadruple and its quotient differ from the first of their orbit.
type variant struct {
	operands [4]uint8
	exact    [2]uint8
	re, im   float64
}

var variants = func() (variants [study.OrbitSize]variant) {
	for index := range variants {
		z := study.Quadruple(uint32(index))
		re := uint8(index/study.NegateDividend^index/study.NegateDivisor) & 1
		im := re ^ uint8(index/study.Conjugate)&1
		variants[index] = variant{
			[4]uint8{uint8(z[0]), uint8(z[1]), uint8(z[2]), uint8(z[3])}, [2]uint8{re << 7, im << 7}, 1 - 2*float64(re), 1 - 2*float64(im),
		}
	}
	return variants
}()

// fillQuadruples puts count quadruples into a chunk, and returns their truths. It solves each orbit once.
func (b *byteFormat) fillQuadruples(c *chunk, s *sheet, first uint32, count int) []truth {
	truths, firstOrbit := s.truths[:count], first/study.OrbitSize
	b.solve(s.orbits[:(first+uint32(count-1))/study.OrbitSize-firstOrbit+1], firstOrbit)
	for i := range truths {
		index := first + uint32(i)
		orbit, signs := index/study.OrbitSize, &variants[index%study.OrbitSize]
		c.operands[0][i], c.operands[1][i] = uint64(firstA(orbit)^signs.operands[0]), uint64(firstB(orbit)^signs.operands[1])
		c.operands[2][i], c.operands[3][i] = uint64(firstC(orbit)^signs.operands[2]), uint64(firstD(orbit)^signs.operands[3])
		t, solved := &truths[i], &s.orbits[orbit-firstOrbit]
		t.re, t.im, t.unit = solved.re*signs.re, solved.im*signs.im, solved.unit
		t.exact[0], t.exact[1] = solved.exact[0]^signs.exact[0], solved.exact[1]^signs.exact[1]
	}
	return truths
}
