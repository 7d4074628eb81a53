package kit

import (
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/subject/regions"
)

// A drawer makes the kinds of rows for one formula.
type drawer struct {
	regions.Sampler
	source    *cases.Source
	formula   *formula.Formula
	format    fp.Format
	isInteger []bool // for each scalar
	// points are the scalars that are drawn together: the parts of a complex variable, or two reals. A lone real has −1
	// for its second.
	points [][2]int
}

// FormatOf returns the format of the rows, which is f32 for a conversion from f32.
func FormatOf(f *formula.Formula, format fp.Format) fp.Format {
	if len(f.Variables) > 0 && f.Variables[0].F32 {
		return fp.F32
	}
	return format
}

func newDrawer(f *formula.Formula, format fp.Format, seed uint64) *drawer {
	format = FormatOf(f, format)
	d := &drawer{Sampler: regions.NewSampler(format, seed), source: cases.NewSource(format, ^seed), formula: f, format: format}
	lone := -1
	for _, v := range f.Variables {
		switch at := len(d.isInteger); {
		case v.Kind == subject.Complex:
			d.points = append(d.points, [2]int{at, at + 1})
		case v.Kind == subject.Integer:
		case lone >= 0:
			d.points[lone][1], lone = at, -1
		default:
			lone, d.points = len(d.points), append(d.points, [2]int{at, -1})
		}
		d.isInteger = append(d.isInteger, slices.Repeat([]bool{v.Kind == subject.Integer}, v.Kind.Scalars())...)
	}
	return d
}

// kinds returns the order of one round. Every third row is of special values, so that 510 rows have all 169 pairs.
func (d *drawer) kinds() (round []kind) {
	if len(d.isInteger) == 0 {
		return nil
	}
	others := []kind{d.landmarks(), d.combinations(cases.Edges(d.format)), d.randomBits}
	for _, region := range slices.Concat(regions.Plane, regions.Finer, d.constants()) {
		others = append(others, d.from(region.EitherWay))
	}
	if d.hasKinds(subject.Complex) || d.formula.Named == nil {
		others = append(others, d.from(regions.Region(regions.Sampler.ZeroOfLog1p).OnOrOff), d.from(regions.Region(regions.Sampler.ZeroOfExpm1).OnOrOff))
	}
	others = append(others, d.relations()...)
	if d.hasKinds(subject.Complex, subject.Complex) {
		others = append(others, d.divisions()...)
		if d.formula.Named != nil && strings.HasPrefix(d.formula.Text, "cdiv") {
			others = append(others, d.divisions()...)
		}
	}
	specials := d.combinations(cases.Specials(d.format))
	for pair := range slices.Chunk(others, 2) {
		round = append(append(round, pair...), specials)
	}
	return round
}

func (d *drawer) hasKinds(kinds ...subject.Kind) bool {
	return slices.EqualFunc(d.formula.Variables, kinds, func(v subject.Value, kind subject.Kind) bool { return v.Kind == kind })
}

// put rounds a point into its place. A lone real takes x.
func (d *drawer) put(row []uint64, point [2]int, x, y float64) {
	if row[point[0]] = d.format.FromFloat64(x); point[1] >= 0 {
		row[point[1]] = d.format.FromFloat64(y)
	}
}

// from draws one point of a row from a region, and each other one from there too or from moderate values.
func (d *drawer) from(region regions.Region) kind {
	return func(row []uint64) bool {
		chosen := d.IntN(max(len(d.points), 1))
		for i, point := range d.points {
			draw := region
			if i != chosen && d.IntN(2) == 0 {
				draw = regions.Sampler.Moderate
			}
			x, y := draw(d.Sampler)
			d.put(row, point, x, y)
		}
		d.putIntegers(row)
		return true
	}
}

// putIntegers draws exponents that are small or take the first scalar to an end of the range, and whole numbers that are
// too long for the format.
func (d *drawer) putIntegers(row []uint64) {
	for j, isInteger := range d.isInteger {
		if !isInteger {
			continue
		}
		f, exponent := d.format, 0
		if j > 0 && f.IsFinite(row[0]) && !f.IsZero(row[0]) {
			exponent = f.Exponent(row[0])
		}
		choices := []int{0, f.MaxExponent() - exponent, f.MinExponent() - d.IntN(f.Precision()+1) - exponent, int(d.Signed(1)) << d.IntN(31)}
		row[j] = uint64(uint32(choices[d.IntN(len(choices))] + d.IntN(7) - 3))
	}
}

func (d *drawer) randomBits(row []uint64) bool {
	for j := range row {
		if row[j] = d.source.Bits(); d.isInteger[j] {
			row[j] = uint64(d.Uint32())
		}
	}
	return true
}

// constants returns the neighbourhood of the numbers in a typed formula, where it may cancel or change its course.
func (d *drawer) constants() []regions.Region {
	var numbers []float64
	for _, n := range d.formula.Nodes {
		if x, err := d.format.Parse(n.Text); n.Op == formula.Number && err == nil {
			numbers = append(numbers, d.format.Float64(x))
		}
	}
	if numbers == nil {
		return nil
	}
	return []regions.Region{func(s regions.Sampler) (x, y float64) {
		return s.Near(s.OneOf(numbers...)), s.OneOf(s.Signed(0), s.Small())
	}}
}

// combinations gives every choice of a value for each scalar, in a random order. Where there are too many, it samples them.
func (d *drawer) combinations(values []uint64) kind {
	const mostListed = 30_000
	f := d.format
	span := f.MaxExponent() - f.MinExponent() + f.Precision()
	integers := []int{0, 1, -1, 2, f.Precision(), f.MaxExponent(), f.MaxExponent() + 1, f.MinExponent(), f.MinExponent() - f.Precision(),
		span, -span, math.MaxInt32, math.MinInt32}
	total := 1
	for range d.isInteger {
		total = min(total*len(values), mostListed)
	}
	var order []int
	if total < mostListed {
		order = d.Perm(total)
	}
	return func(row []uint64) bool {
		index := 0
		if total < mostListed {
			if len(order) == 0 {
				return false
			}
			index, order = order[0], order[1:]
		}
		for j := range row {
			if total == mostListed {
				index = d.IntN(len(values))
			}
			if row[j] = values[index%len(values)]; d.isInteger[j] {
				row[j] = uint64(uint32(integers[index%len(values)%len(integers)]))
			}
			index /= len(values)
		}
		return true
	}
}
