package arrays

import (
	"fmt"
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/numeric/reduce"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/wgsl/shaders"
)

// These keep a sum's digits within an i32. An element adds at most two 16-bit numbers to a digit of its workgroup, which
// makes 2^29; and a workgroup adds less than 2^16 + 2^13 to a digit of the dispatch.
const (
	SumPerWorkgroup  = 1 << 12
	SumMaxWorkgroups = 1 << 14
)

// Summation is all that the shader of a sum or a dot product depends on. The shader binds x, y and the totals, which
// start as zero. A sum does not read y.
type Summation struct {
	Type
	IsDot bool
}

// SumParams is the uniform block of a Summation's shader. Conjugate is 1 to conjugate x.
type SumParams struct{ XStart, YStart, Count, Conjugate uint32 }

// lowest returns the exponent of the first digit. The last bit of a term is at or above it, though subnormals have been
// normalised, and the product of two of the smallest of them falls on the boundary of a digit.
func (s Summation) lowest() int {
	return 2*(s.Format.MinExponent()-s.Format.Precision()+1) - s.termDigits()*reduce.DigitBits
}

func (s Summation) termDigits() int {
	return (2*s.Format.Precision() + reduce.DigitBits - 1) / reduce.DigitBits
}

// digits has room for the largest product, and one more for a workgroup's carry.
func (s Summation) digits() int {
	return (2*(s.Format.MaxExponent()+1)-s.lowest())/reduce.DigitBits + 2
}

// Totals returns how many i32 the totals are.
func (s Summation) Totals() int { return s.Kind.Scalars() * (1 + s.digits()) }

// Work returns about how many instructions an element takes.
func (s Summation) Work() float64 {
	return float64(s.Kind.Scalars() * s.Kind.Scalars() * 100 * (1 + s.termDigits()))
}

// Collect adds the totals of a dispatch to a sum.
func (s Summation) Collect(sum *reduce.ComplexSum, totals []int32) {
	for part := range s.Kind.Scalars() {
		own := totals[part*(1+s.digits()):][:1+s.digits()]
		sum[part].AddDigits(uint32(own[0]), own[1:], s.lowest())
	}
}

// Shader returns the source of the shader.
func (s Summation) Shader() (string, error) {
	return link(s.Type, shaders.Source("sum")+fmt.Sprintf(`
const IS_DOT = %t;
const PER_WORKGROUP = %du;
const LOWEST = %di;
const DIGITS = %du;
const TERM_DIGITS = %du;
const NOT_FINITE = %du;
`, s.IsDot, SumPerWorkgroup, s.lowest(), s.digits(), s.termDigits(), reduce.NotFinite))
}

// ProductWork is about how many instructions a factor takes.
const ProductWork = 3000

// ProductParams is the uniform block of a product's shader. Start is a multiple of reduce.BlockLength.
type ProductParams struct{ Start, Count uint32 }

// ProductShader returns the source of a shader that binds an array, and a reduce.Partial for each of its blocks.
func ProductShader(t Type) (string, error) {
	var highMask uint32
	if t.Format == fp.F64 {
		highMask = math.MaxUint32
	}
	return link(t, shaders.Source("product")+fmt.Sprintf(`
const BLOCK_LENGTH = %du;
const WORD_MASK = vec2u(0xffffffffu, %#xu);
`, reduce.BlockLength, highMask))
}

func link(t Type, source string) (string, error) {
	return emit.Link(library.Builtin(), kernel.Target{Format: t.Format}, source+fmt.Sprintf(`const WORKGROUP_SIZE = %du;
const PARTS = %du;
const PER_WORD = %du;
`, WorkgroupSize, t.Kind.Scalars(), max(4/t.ScalarSize(), 1)))
}
