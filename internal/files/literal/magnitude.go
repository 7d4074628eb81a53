package literal

import (
	"strings"

	"github.com/argand/argand/core/fp"
)

const (
	infinity   = "inf"
	notANumber = "nan"
)

// magnitude reads an unsigned real number.
func (s *scanner) magnitude() (p Part, ok bool) {
	start := *s
	var text string
	switch {
	case s.take("0x"):
		text, ok = s.hex(start)
		p.via = s.typeSuffix()
	case s.take("2^"), s.take("2**"):
		text, ok = s.power("0x1p")
	case s.take("10^"), s.take("10**"):
		text, ok = s.power("1e")
	case s.take("1.#"):
		text, ok = s.microsoftSpecial()
	case isDigit(s.peek()), s.peek() == '.':
		text, p.via, ok = s.decimal()
	default:
		text, ok = s.special()
	}
	if !ok {
		*s = start
		return Part{}, false
	}
	p.magnitude = text
	return p, true
}

func (s *scanner) special() (text string, ok bool) {
	switch {
	case s.take("infinity"), s.take("inf"):
		text = infinity
	case s.take("nan"):
		text = notANumber
		// C may add a payload: nan(ind), nan(0x8000).
		if payload, rest, closed := strings.Cut(s.rest, ")"); closed && s.peek() == '(' && !strings.ContainsAny(payload, " ,+-") {
			s.rest = rest
		}
	default:
		return "", false
	}
	_ = s.take("32") || s.take("16") // Julia's Inf32 and NaN16
	return text, true
}

// microsoftSpecial reads the rest of 1.#INF, 1.#IND00 or 1.#QNAN, which older Windows programs print.
func (s *scanner) microsoftSpecial() (text string, ok bool) {
	switch {
	case s.take("inf"):
		text = infinity
	case s.take("ind"), s.take("qnan"), s.take("snan"):
		text = notANumber
	default:
		return "", false
	}
	s.run(func(c byte) bool { return c == '0' })
	return text, true
}

// hex reads what follows 0x. It wants a point or an exponent, because 0x3f800000 is more often an encoding than a value.
func (s *scanner) hex(start scanner) (string, bool) {
	whole := s.run(isHexDigit)
	hasPoint := s.take(".")
	if fraction := s.run(isHexDigit); whole == "" && fraction == "" {
		return "", false
	}
	if !s.take("p") {
		return s.since(start) + "p0", hasPoint
	}
	_, ok := s.integer()
	return s.since(start), ok
}

func (s *scanner) decimal() (text string, via fp.Format, ok bool) {
	start := *s
	whole := s.run(isDigit)
	for whole != "" && s.digitGroup() {
		whole = s.since(start)
	}
	hasPoint := s.take(".")
	fraction := s.run(isDigit)
	if whole == "" && fraction == "" {
		return "", 0, false
	}
	mantissa, afterMantissa := strings.ReplaceAll(s.since(start), "_", ""), *s

	switch marker := lower(s.peek()); {
	case s.take("e"), s.take("d"), s.take("q"), s.take("f"), s.take("*^"): // D and Q are Fortran's, f Julia's, *^ Mathematica's
		exponent, ok := s.integer()
		if !ok || marker == 'f' && isSign(exponent[0]) && s.continuesCTerm() {
			*s = afterMantissa
			break
		}
		text = s.since(start)
		if marker != 'e' || !strings.HasPrefix(text, mantissa) {
			text = mantissa + "e" + exponent
		}
		if via = s.typeSuffix(); marker == 'f' {
			via = fp.F32
		}
		return text, via, true
	case hasPoint && len(whole) <= 1 && fraction != "" && s.atBareExponent():
		exponent, _ := s.integer()
		return mantissa + "e" + exponent, 0, true
	case s.timesTenToThe():
		text, ok = s.power(mantissa + "e")
		return text, 0, ok
	}
	return mantissa, s.typeSuffix(), true
}

// continuesCTerm tells C's 1.5f-2.0fi and 1.5f-2*I, where the f is a suffix, from Julia's 1.5f-2 and 1.5f-2im.
func (s *scanner) continuesCTerm() bool {
	ahead := *s
	return strings.ContainsRune(".ef", rune(lower(s.peek()))) || ahead.timesOne() ||
		ahead.factor(func() bool { return !ahead.take("im") && ahead.unit() })
}

// digitGroup reads the _000 of 1_000. Other uses of the underscore are refused: Fortran's 1.0_8 is 1, and Python's is 1.08.
func (s *scanner) digitGroup() bool {
	start := *s
	if s.take("_") && len(s.run(isDigit)) == 3 {
		return true
	}
	*s = start
	return false
}

// atBareExponent reports whether all that is left is the -300 of 1.0-300: Fortran drops the E to fit a third digit.
func (s *scanner) atBareExponent() bool {
	ahead := *s
	if !isSign(ahead.peek()) {
		return false
	}
	ahead.sign()
	digits := ahead.run(isDigit)
	ahead.skipSpaces()
	return len(digits) == 3 && digits[0] != '0' && ahead.rest == ""
}

// timesTenToThe reads the middle of 1.5*10^3 or 1.5 x 10^3.
func (s *scanner) timesTenToThe() bool {
	start := *s
	if s.skipSpaces(); s.take("*") || s.take("x") {
		if s.skipSpaces(); s.take("10^") || s.take("10**") {
			return true
		}
	}
	*s = start
	return false
}

// power reads the exponent of 2^-3 or 10^(-3).
func (s *scanner) power(prefix string) (string, bool) {
	bracketed := s.take("(")
	exponent, ok := s.integer()
	return prefix + exponent, ok && (!bracketed || s.take(")"))
}

func (s *scanner) integer() (string, bool) {
	start := *s
	s.sign()
	digits := s.run(isDigit)
	return s.since(start), digits != ""
}

// typeSuffix reads the f of C's 1.5f, or the L of 1.5L, and returns the format that it names if that is a narrow one.
func (s *scanner) typeSuffix() fp.Format {
	if s.take("f") {
		return fp.F32
	}
	s.take("l")
	return 0
}
