//argand:kernel

package elementary

import "github.com/argand/argand/internal/numeric/word"

const fractionWords = 4

// A fraction is a fixed-point number in [0, 1), with its most significant word first. Its arithmetic is modulo 1, and
// being in integers is the same on every adapter. A unit is the worth of its last bit: 2^−128 or 2^−256.
type fraction[W word.Word] struct{ words [fractionWords]W }

// wordFrom returns a word of x, leaving out this many bits after the point (or, if negative, starting before it).
func (x fraction[W]) wordFrom(skipped int32) W {
	size := word.Size[W]()
	var bits W
	for i := range int32(fractionWords) {
		if shift := skipped - i*size; shift >= 0 {
			bits |= x.words[i] << shift
		} else {
			bits |= x.words[i] >> -shift
		}
	}
	return bits
}

// scaled returns x·2^n, less than a unit short.
func (x fraction[W]) scaled(n int32) (result fraction[W]) {
	for i := range int32(fractionWords) {
		result.words[i] = x.wordFrom(n + i*word.Size[W]())
	}
	return result
}

func (x fraction[W]) leadingZeros() (zeros int32) {
	for i := range int32(fractionWords) {
		if zeros == i*word.Size[W]() {
			zeros += word.LeadingZeros(x.words[i])
		}
	}
	return zeros
}

// fromNearestInteger returns the distance of x from 0 or 1, and whether 1 is the nearer.
func (x fraction[W]) fromNearestInteger() (distance fraction[W], isBelow bool) {
	if x.words[0]>>(word.Size[W]()-1) == 0 {
		return x, false
	}
	return distance.minus(x), true
}

func (x fraction[W]) minus(y fraction[W]) fraction[W] {
	var borrow W
	for i := int32(fractionWords - 1); i >= 0; i-- {
		a, b := x.words[i], y.words[i]
		x.words[i], borrow = a-b-borrow, W(word.Bit(a < b || a-b < borrow))
	}
	return x
}

// times returns x·y, less than 7 units short.
func (x fraction[W]) times(y fraction[W]) (product fraction[W]) {
	// Horner's rule in the words of x: add the next one times y, and drop the last word.
	for i := int32(fractionWords - 1); i >= 0; i-- {
		var carry W
		for j := int32(fractionWords - 1); j >= 0; j-- {
			if i+j >= fractionWords {
				continue // below a unit
			}
			high, low := word.MulWide(x.words[i], y.words[j])
			partial := low + carry
			sum := partial + product.words[j]
			carry = high + W(word.Bit(partial < low)+word.Bit(sum < partial))
			if j < fractionWords-1 {
				product.words[j+1] = sum
			}
		}
		product.words[0] = carry
	}
	return product
}

// over returns x/n, less than a unit short, for n < 2^16. It goes by digits of 16 bits, since a GPU divides only 32.
func (x fraction[W]) over(n uint32) (quotient fraction[W]) {
	var rest uint32
	for i := range int32(fractionWords) {
		var digits W
		for shift := word.Size[W]() - 16; shift >= 0; shift -= 16 {
			dividend := rest<<16 | uint32(x.words[i]>>shift)&0xffff
			digits, rest = digits<<16|W(dividend/n), dividend%n
		}
		quotient.words[i] = digits
	}
	return quotient
}
