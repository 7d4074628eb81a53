package literal

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/argand/argand/core/fp"
)

// MaxLength is the most bytes that a literal may have. The exact decimals of two f64 values take under 2200.
const MaxLength = 4096

// Scan reads a real or complex number without rounding it. If text is none, [Explain] says why.
func Scan(text string) (Number, bool) {
	if len(text) > MaxLength {
		return Number{}, false
	}
	n, ok := scanNumber(toASCII(text))
	return n, ok && n.Re.fitsItsType() && n.Im.fitsItsType()
}

// scanSum reads a real term, an imaginary term, or one of each in either order.
func scanSum(text string) (n Number, ok bool) {
	s := scanner{text}
	first, firstImaginary, ok := s.term()
	if !ok {
		return Number{}, false
	}
	var second Part
	if s.skipSpaces(); s.rest != "" {
		if !isSign(s.peek()) {
			return Number{}, false
		}
		subtracted := s.sign()
		var secondImaginary bool
		// The term may have a sign of its own, since printf("%g+%gi") writes 1+-2i.
		second, secondImaginary, ok = s.term()
		if s.skipSpaces(); !ok || s.rest != "" || secondImaginary == firstImaginary {
			return Number{}, false
		}
		second.negative = second.negative != subtracted
		n.Complex = true
	}
	if firstImaginary {
		return Number{Re: second, Im: first, Complex: true}, true
	}
	n.Re, n.Im = first, second
	return n, true
}

// A scanner holds the text that is still to be read. A method that finds nothing to read leaves it as it was,
// unless its failure is the whole literal's.
type scanner struct{ rest string }

// term reads a signed magnitude with or without an imaginary unit: 2, -2i, 2*im, 2 I, i, j2, i*2, 2*1i, 1i*2, 2if.
func (s *scanner) term() (p Part, imaginary, ok bool) {
	s.skipSpaces()
	negative := s.sign()
	s.skipSpaces()
	if p, ok = s.value(); ok {
		imaginary = s.timesOne() || s.factor(s.unit)
		switch {
		case imaginary && s.take("f"):
			p = p.through(fp.F32)
		case imaginary && isOne(p) && !p.negative && strings.HasPrefix(strings.TrimLeft(s.rest, " "), "*"):
			ok = s.factor(func() (found bool) { p, found = s.value(); return found })
		}
	} else if s.unit() {
		imaginary, ok = true, true
		if !s.factor(func() (found bool) { p, found = s.value(); return found }) {
			p = Part{magnitude: "1"}
		}
	}
	p.negative = p.negative != negative
	return p, imaginary, ok
}

// factor reads whatever read does, after an optional multiplication sign.
func (s *scanner) factor(read func() bool) bool {
	start := *s
	s.skipSpaces()
	s.take("*")
	s.skipSpaces()
	if read() {
		return true
	}
	*s = start
	return false
}

func (s *scanner) unit() bool { return s.take("im") || s.take("i") || s.take("j") }

// timesOne reads the *1i of MATLAB's 2*1i, or the *1j of Python's.
func (s *scanner) timesOne() bool {
	start := *s
	if s.skipSpaces(); s.take("*") {
		s.skipSpaces()
		if one, ok := s.magnitude(); ok && isOne(one) && s.unit() {
			return true
		}
	}
	*s = start
	return false
}

func isOne(p Part) bool { return p.magnitude == "1" || p.magnitude == "1." || p.magnitude == "1.0" }

// value reads a magnitude, or a signed one in the name of its type: Float16(-1.5), np.float32(2), single(3).
func (s *scanner) value() (Part, bool) {
	if p, ok := s.magnitude(); ok {
		return p, true
	}
	start := *s
	_ = s.take("np.") || s.take("numpy.")
	if name := *s; s.take("float") || s.take("bfloat") || s.take("single") || s.take("double") {
		s.run(isDigit)
		via := formatNamed(strings.ToLower(s.since(name)))
		if s.take("(") {
			negative := s.sign()
			if p, ok := s.magnitude(); ok && s.take(")") {
				p.negative = negative
				return p.through(via), true
			}
		}
	}
	*s = start
	return Part{}, false
}

func (s *scanner) sign() (negative bool) { return !s.take("+") && s.take("-") }

// take reads word, which is in lower case, in any letter case.
func (s *scanner) take(word string) bool {
	if len(s.rest) < len(word) {
		return false
	}
	for i := range len(word) {
		if lower(s.rest[i]) != word[i] {
			return false
		}
	}
	s.rest = s.rest[len(word):]
	return true
}

// run reads all the bytes of one kind that come next.
func (s *scanner) run(isKind func(byte) bool) string {
	n := 0
	for n < len(s.rest) && isKind(s.rest[n]) {
		n++
	}
	read := s.rest[:n]
	s.rest = s.rest[n:]
	return read
}

func (s *scanner) skipSpaces() { s.run(func(c byte) bool { return c == ' ' || c == '\t' }) }

func (s *scanner) peek() byte {
	if s.rest == "" {
		return 0
	}
	return s.rest[0]
}

// since returns what has been read since s was start.
func (s *scanner) since(start scanner) string { return start.rest[:len(start.rest)-len(s.rest)] }

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isHexDigit(c byte) bool { return isDigit(c) || 'a' <= lower(c) && lower(c) <= 'f' }
func isSign(c byte) bool     { return c == '+' || c == '-' }

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + ('a' - 'A')
	}
	return c
}

// toASCII undoes what word processors, web pages and East Asian keyboards do to a number.
func toASCII(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return strings.ReplaceAll(strings.Map(plainRune, text), "∞", infinity)
		}
	}
	return text
}

func plainRune(r rune) rune {
	switch {
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case r == '−', '‐' <= r && r <= '—':
		return '-'
	case r == '×', r == '⋅':
		return '*'
	case r == 'ⅈ', r == '𝑖':
		return 'i'
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Cf, r): // invisible: byte-order marks, zero-width spaces, direction marks
		return -1
	}
	return r
}
