package reduce

import (
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
)

// BlockLength fixes the order of a product, and so its bits: the factors are multiplied from left to right in blocks of
// this many, and then so are the blocks. A GPU gives each block to one invocation.
const BlockLength = 256

const f64 = soft.Format(fp.F64)

// Product is a running product with an unbounded exponent. The zero value is 1.
type Product struct {
	blocks, block Partial // of the blocks that are done, over 2^scale, and of the factors since
	scale         int64
	hasBlocks     bool
	inBlock       int
}

// Mul multiplies by one factor.
func (p *Product) Mul(z complex128) {
	factor := Factor(f64, math.Float64bits(real(z)), math.Float64bits(imag(z)))
	if p.inBlock > 0 {
		factor = Times(p.block, factor)
	}
	p.block, p.inBlock = factor, (p.inBlock+1)%BlockLength
	if p.inBlock == 0 {
		p.MulBlock(p.block)
	}
}

// Equal reports whether two products of whole blocks are the same in every bit.
func (p Product) Equal(q Product) bool { return p.blocks == q.blocks && p.scale == q.scale }

// MulBlock multiplies by the product of the next block.
func (p *Product) MulBlock(block Partial) {
	if p.hasBlocks {
		block = Times(p.blocks, block)
	}
	shift := max(block.re.exponent, block.im.exponent)
	p.blocks = Partial{block.re.over(shift), block.im.over(shift), block.specials}
	p.scale, p.hasBlocks = p.scale+int64(shift), true
}

// over returns x / 2^n.
func (x long) over(n int32) long {
	if x.high != 0 {
		x.exponent -= n
	}
	return x
}

// Round returns the encodings in f of the product's parts, rounded to nearest.
func (p Product) Round(f fp.Format) (re, im uint64) { return p.RoundUnder(f, fp.Nearest) }

// RoundUnder is Round under any rounding. It works on a copy, so the product can go on.
func (p Product) RoundUnder(f fp.Format, rounding fp.Rounding) (re, im uint64) {
	if p.inBlock > 0 {
		p.MulBlock(p.block)
	}
	const pastEveryRange = 1 << 40
	switch {
	case !p.hasBlocks:
		return f.FromFloat64(1), 0
	case p.blocks.specials == zeroFactor|infiniteFactor:
		return f.NaN(), f.NaN()
	case p.blocks.specials == zeroFactor:
		p.scale = -pastEveryRange
	case p.blocks.specials == infiniteFactor:
		p.scale = pastEveryRange
	}
	if p.blocks.specials != 0 { // a zero or an infinity is exact, and no direction may move it
		rounding &= fp.Saturate
	}
	return p.blocks.re.round(f, rounding, p.scale), p.blocks.im.round(f, rounding, p.scale)
}

// round returns the encoding of x·2^scale.
func (x long) round(f fp.Format, rounding fp.Rounding, scale int64) uint64 {
	const limit = 1 << 14
	exponent := min(max(int64(x.exponent)+64+scale, -limit), limit)
	return roundSigned(f, rounding, x.sign != 0, x.high|min(x.low, 1), int32(exponent))
}
