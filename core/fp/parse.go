package fp

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/numeric/soft"
)

// decisiveDigits is more than the significant digits of any f64 or midpoint of two, which number at most 768. Of the
// digits after these, it matters only whether all are zero.
const decisiveDigits = 780

// Parse reads a number, and rounds it once, straight to the format. The text is an optional sign and then a decimal
// (12.5, .5, 1.25e1), a hexadecimal float with or without its exponent (0x1.9p3, 0xff), inf, infinity or nan, in
// either case and without spaces. It may have any number of digits and any exponent: the time is linear in its length.
//
// Overflow and underflow are not errors. They give what the arithmetic gives: [Format.Inf] and a zero, each with the
// number's sign.
func (f Format) Parse(text string) (uint64, error) {
	// strconv misplaces the point in some very long numbers, and allows underscores.
	if (f == F32 || f == F64) && len(text) < decisiveDigits && strings.IndexByte(text, '_') < 0 {
		if v, err := strconv.ParseFloat(text, f.Width()); err == nil {
			return f.FromFloat64(v), nil
		}
	}
	return f.With(Nearest).Parse(text)
}

// Parse is [Format.Parse] under the rounding.
func (r Rounder) Parse(text string) (uint64, error) {
	unsigned, negative := cutSign(text)
	if strings.EqualFold(unsigned, "nan") {
		return r.format.NaN(), nil
	}
	if direction := r.rounding.Direction(); negative && (direction == Up || direction == Down) {
		r.rounding ^= Up ^ Down
	}
	magnitude, ok := r.parseMagnitude(unsigned)
	if !ok {
		return 0, fmt.Errorf("%s is not a number; write 12.5, 1.25e1 or 0x1.9p3", quoteStart(text))
	}
	if negative {
		return r.format.Neg(magnitude), nil
	}
	return magnitude, nil
}

func quoteStart(text string) string {
	const shown = 40
	if len(text) > shown {
		return strconv.Quote(text[:shown]) + "…"
	}
	return strconv.Quote(text)
}

func cutSign(text string) (unsigned string, negative bool) {
	if text != "" && (text[0] == '+' || text[0] == '-') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

func (r Rounder) parseMagnitude(text string) (magnitude uint64, ok bool) {
	if strings.EqualFold(text, "inf") || strings.EqualFold(text, "infinity") {
		return r.FromFloat64(math.Inf(1)), true
	}
	if len(text) > 2 && strings.EqualFold(text[:2], "0x") {
		n, ok := scan(text[2:], hexadecimal)
		return r.roundHexadecimal(n), ok
	}
	n, ok := scan(text, decimal)
	return r.roundDecimal(n), ok
}

// A notation says how a number is written in one base.
type notation struct {
	digits          string
	exponentMarks   string
	exponentOfDigit int64
}

var (
	decimal     = notation{"0123456789", "eE", 1}
	hexadecimal = notation{"0123456789abcdefABCDEF", "pP", 4}
)

// A numeral is 0.digits times 10^exponent, or in hexadecimal 2^exponent. Its digits neither start nor end with 0, so
// zero has none.
type numeral struct {
	digits   string
	exponent int
}

// scan reads digits with an optional point and exponent.
func scan(text string, base notation) (n numeral, ok bool) {
	var exponent int64
	if mark := strings.IndexAny(text, base.exponentMarks); mark >= 0 {
		if exponent, ok = scanExponent(text[mark+1:]); !ok {
			return numeral{}, false
		}
		text = text[:mark]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	digits := whole + fraction
	if digits == "" || strings.TrimLeft(digits, base.digits) != "" {
		return numeral{}, false
	}

	const pastEveryRange = 2000
	digits = strings.TrimLeft(digits, "0")
	exponent += int64(len(digits)-len(fraction)) * base.exponentOfDigit
	return numeral{strings.TrimRight(digits, "0"), int(min(max(exponent, -pastEveryRange), pastEveryRange))}, true
}

// scanExponent saturates at a value that no count of digits can make up for.
func scanExponent(text string) (exponent int64, ok bool) {
	digits, negative := cutSign(text)
	for _, digit := range []byte(digits) {
		if digit < '0' || digit > '9' {
			return 0, false
		}
		exponent = min(10*exponent+int64(digit-'0'), 1<<56)
	}
	if negative {
		exponent = -exponent
	}
	return exponent, digits != ""
}

func (r Rounder) roundHexadecimal(n numeral) uint64 {
	head := n.digits[:min(len(n.digits), 16)]
	significand, _ := strconv.ParseUint("0"+head, 16, 64) // scan has checked the digits
	if len(n.digits) > len(head) {
		significand |= 1
	}
	return soft.Round(r.soft(), significand, int32(n.exponent-4*len(head)))
}

func (r Rounder) roundDecimal(n numeral) uint64 {
	if n.digits == "" {
		return 0
	}
	if len(n.digits) > decisiveDigits {
		n.digits = n.digits[:decisiveDigits] + "1"
	}
	// The only error left is overflow, which comes with an infinity.
	v, _ := strconv.ParseFloat("0."+n.digits+"e"+strconv.Itoa(n.exponent), 64)
	if r.format == F64 && r.rounding.Direction() == Nearest {
		return r.FromFloat64(v)
	}
	// No boundary between two roundings lies between the number and v. If v is one, the digits say which side of it is meant.
	v = min(max(v, math.SmallestNonzeroFloat64), math.MaxFloat64)
	significand, exponent := soft.Unpack(F64.soft(), math.Float64bits(v))
	below, above := soft.Round(r.soft(), significand-1, exponent), soft.Round(r.soft(), significand+1, exponent)
	if below == above {
		return below
	}
	boundary, _ := scan(strconv.FormatFloat(v, 'e', decisiveDigits, 64), decimal)
	side := cmp.Or(cmp.Compare(n.exponent, boundary.exponent), cmp.Compare(n.digits, boundary.digits))
	return soft.Round(r.soft(), significand+uint64(side), exponent)
}
