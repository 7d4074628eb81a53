//argand:kernel

package agreement

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/word"
)

// This file is compiled by Go and lowered by language_test.go. Between them, its functions use all of the language.

func unsigned[W word.Word](x, y W, n uint32) [12]W {
	high, low := word.MulWide(x, y)
	return [...]W{
		x + y, x - y, x * y, -x ^ ^y, x&y | x&^y>>3, x << n, x >> n, x << (n & 31), min(x, y, 1000) + max(x, y),
		high ^ low, W(word.LeadingZeros(x>>n) + word.Size[W]()), W(flags(x < y, x <= y, x > y, x >= y, x == y, x != y)),
	}
}

func flags(a, b, c, d, e, f bool) (packed uint32) {
	for _, flag := range [6]bool{a, b, c, d, e, f} {
		packed <<= 1
		if flag {
			packed++
		}
	}
	return
}

func signed32(x, y int32, n uint32) (out [8]int32) {
	if y != 0 {
		out[0], out[1] = x/y, x%y
		out[2] = int32(uint32(x)/uint32(y) + uint32(x)%uint32(y))
	}
	pastTheWidth := uint32(40)
	out[3], out[4], out[5] = x<<n, x>>n, x>>pastTheWidth+-x*y-(-2147483648)
	out[6] = min(x, y) - max(x, -5)
	out[7] = int32(flags(x < y, x <= y, x > y, x >= y, x == y, (x < 0) != (y < 0)))
	return out
}

func signed64(x, y int64, n uint32) [7]int64 {
	return [7]int64{
		x*y - y, x >> n, -x << n, min(x, y) ^ max(x, -5), int64(int32(x)) + int64(uint32(y)) + int64(uint64(y)>>32),
		6: int64(flags(x < y, x <= y, x > y, x >= y, x == y, x != y)),
	}
}

// lowWords has 64-bit values whose upper words are zero or are dropped, and some that only look so.
func lowWords(x, y uint64, n uint32) [8]uint32 {
	short, other := uint64(uint32(x)), y&0xffffffff
	chosen, grown, signExtended := short, short, uint64(int32(y))
	copied := grown
	for range 2 {
		copied = grown
		if n&1 == 0 {
			chosen, grown = other^chosen>>3, grown+other
		}
	}
	return [8]uint32{
		uint32(x*y - x<<n + signExtended&^y), uint32(short >> n), uint32(x >> n), uint32(min(short, other) | max(short, y)),
		uint32((short + other) >> 1), uint32((chosen << 8) >> 16), uint32(copied >> 4),
		flags(short < other, short-1 < other, signExtended > short, chosen == other, int64(short) < int64(other), short|x <= other),
	}
}

type interval[T fp.Float] struct{ from, to T }

func (i interval[T]) width() T { return i.to - i.from }

func floats[T fp.Float](x, y T, n uint32) (out [12]T, classes uint32) {
	const third = 1.0 / 3
	span := interval[T]{to: max(x, y), from: min(x, y)}
	product, lost := fp.TwoProduct(x, y)
	whole := min(fp.Abs(x), 1e6)
	if fp.IsNaN(whole) {
		whole = 0
	}
	out = [12]T{
		span.width(), T(x*third) + fp.Eps[T](), fp.Sqrt(fp.Abs(x)) / y, fp.FMA(x, y, -x), fp.MulAdd(x, y, 1), product,
		fp.Scale(x, int32(n)-60), fp.CopySign(fp.RoundToEven(x), fp.Max[T]()), T(float32(x)) - T(float64(y)),
		T(fp.Exponent(x) >> 8), T(int32(whole)), fp.FromBits[T](fp.Bits(fp.Keep(y)) >> 1),
	}
	if fp.IsNormal(product) && fp.IsNormal(lost) {
		out[5] = lost
	}
	out[0]++
	classes = flags(x < y, x <= y, x > y, x >= y, x == y, x != y)<<6 |
		flags(fp.IsNaN(x), fp.IsInf(x), fp.IsFinite(x), fp.IsNormal(x), fp.IsZero(x), !fp.IsNaN(x) && fp.SignBit(x))
	return out, classes
}

type entry struct {
	weight uint32
	pair   [2]uint32
}

var entries = [...]entry{{3, [2]uint32{1, 2}}, {weight: 5}, {7, [2]uint32{1: 9}}}

func swapped(x, y uint32) (uint32, uint32) { return y, x }

func renamed(x, y uint32) (first, self uint32) { return swapped(x+1, y) }

func isOdd(x uint32) bool { return x&1 == 1 }

func control(x, y, n uint32) (total uint32, grid [2][3]uint32) {
	x, y = renamed(x, y)
	x, y = y, x+y
	at := n % 3
	at, grid[1][at] = (at+1)%3, x
	grid[n&1][at] += entries[at].pair[y&1] * entries[2].weight
	for i := int32(9); i >= 0; i -= 2 {
		if x>>uint32(i)&3 == 0 {
			continue
		}
		for range 3 {
			total += x
			if total%5 == 0 || isOdd(y) && total > x {
				break
			}
		}
		switch x := y >> uint32(i) & 7; x {
		default:
			total--
		case 0, 1:
			total ^= x
		case 2:
			if n > 100 {
				return total + 1, grid
			}
		}
	}
	known := uint32(4)
	if isOdd(x) {
		known = 5
	} else if select_ := y & 6; select_ > 2 {
		known, total = total, known+select_
	}
	for step := range uint32(len(entries)) {
		known = known*3 + step
	}
	for _, cell := range grid[0] {
		grid[0][2] += cell + 1
	}
	switch {
	case y < x:
		return total + known, grid
	}
	return
}

type boxed struct{ value uint32 }

var layers = struct {
	zeros [2]uint32
	rows  [2][2]uint32
}{rows: [2][2]uint32{{1, 2}, {3, 4}}}

func box(x uint32) boxed { return struct{ value uint32 }{x} }

func unbox(b boxed) uint32 { return b.value }

func aggregates(x, y, n uint32) uint32 {
	return unbox(box(x)) ^ unbox(struct{ value uint32 }{y}) + layers.rows[1][n&1]*layers.rows[0][1] + layers.zeros[1] + [2]uint32{x, n}[1]
}

// nanSigns reads the signs of NaNs, which Go leaves to the CPU.
func nanSigns[T fp.Float](x, y T, _ uint32) uint32 { //nolint:unused // lowered, and never compiled
	return flags(fp.SignBit(x+y), fp.SignBit(x-y), fp.SignBit(x*y), fp.SignBit(x/y), fp.SignBit(x-x), fp.SignBit(-(y / y)))
}

var tinyOrOne = [2]float32{1e-40, 1}

func fromTable(_, _, n uint32) bool { return tinyOrOne[n&1] < 0.5 }

// undefined does what Go would panic on, or leaves to the CPU, and the kernel language defines.
func undefined(x, y int32, _ uint32) [7]int32 { //nolint:unused // lowered, and never compiled
	return [7]int32{x / y, x % y, int32(uint32(x) / uint32(y)), int32(uint32(x) % uint32(y)), x / -1, x << y, x >> y}
}

func truncated(x, _ float32, _ uint32) int32 { return int32(x) } //nolint:unused // lowered, and never compiled
