package formula

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token's kind is NumberOp, ImaginaryOp, NameOp, a mark as the language spells it, or empty at the end.
type token struct {
	kind, text string
	at         int
}

func (t token) String() string {
	if t.kind == "" {
		return "the end"
	}
	return strconv.Quote(t.text)
}

// marks are tried in order. Each is followed by what it stands for, so that text from a paper or a slide reads as typed.
var marks = strings.Fields(`** ^  <= <=  >= >=  == ==  != !=  && &&  || ||  ≤ <=  ≥ >=  ≠ !=  − -  – -  × *  · *  ⋅ *  ÷ /
	+ +  - -  * *  / /  ^ ^  ( (  ) )  , ,  ; ;  = =  ? ?  : :  < <  > >  ! !`)

var hints = map[rune]string{
	'[': "only round brackets group", '{': "only round brackets group", '|': "write abs(z) for |z|", '√': "write sqrt(z)",
	'%': "write fmod(x, y)", '&': "write && for and", '\\': "write sqrt(z), exp(z) and x/y without backslashes",
	'\'': "write conj(z) for a conjugate", '.': "a name has no dot, and every operator works element by element",
	'²': "write z^2", '³': "write z^3",
}

// number matches a hex float, or a decimal with groups of three digits and Fortran's exponent too.
var number = regexp.MustCompile(`^(?i:0x(?:[0-9a-f]+\.?[0-9a-f]*|\.[0-9a-f]+)(?:p[-+]?\d+)?|(?:\d+(?:_\d{3})*\.?\d*|\.\d+)(?:[ed][-+]?\d+)?)`)

// modules are what programs write before a function's name.
var modules = []string{"np.", "numpy.", "math.", "cmath.", "cmplx.", "torch.", "jnp.", "std::", "Math."}

func isInName(r rune) bool { return r == '_' || unicode.IsLetter(r) || r >= '0' && r <= '9' }

// scan splits a formula into tokens, of which the last is the end.
func scan(source string) (tokens []token) {
	for at := 0; at < len(source); {
		rest := source[at:]
		r, size := utf8.DecodeRuneInString(rest)
		var next token
		switch digits := number.FindString(rest); {
		case unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b':
			at += size
			continue
		case digits != "":
			next, size = scanNumber(digits, rest[len(digits):], at)
		case isInName(r):
			next, size = scanName(rest)
		default:
			next, size = scanMark(rest, at)
		}
		next.at = at
		tokens, at = append(tokens, next), at+size
	}
	return append(tokens, token{at: len(source)})
}

func leadingName(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isInName))]
}

func scanName(text string) (token, int) {
	skipped := 0
	for _, module := range modules {
		if rest, has := strings.CutPrefix(text, module); has && strings.IndexFunc(rest, unicode.IsLetter) == 0 {
			skipped = len(module)
		}
	}
	name := leadingName(text[skipped:])
	found := token{kind: NameOp, text: name}
	switch strings.ToLower(name) {
	case "π", "pi", "m_pi":
		found.text = "pi"
	case "inf", "nan":
		found = token{kind: NumberOp, text: strings.ToLower(name)}
	}
	return found, skipped + len(name)
}

func scanNumber(digits, rest string, at int) (token, int) {
	text := strings.ReplaceAll(strings.ToLower(digits), "_", "")
	letter := "p"
	if !strings.HasPrefix(text, "0x") {
		text, letter = strings.Replace(text, "d", "e", 1), "e"
	} else if !strings.Contains(text, letter) {
		if !strings.Contains(text, ".") {
			refuse(at, "%s could be an encoding or a value; for the value write %[1]sp0", digits)
		}
		text += "p0"
	}
	if _, exponent, has := strings.Cut(text, letter); has {
		if n, err := strconv.Atoi(exponent); err != nil || max(n, -n) > MaxExponent {
			refuse(at, "a number's exponent may be at most %d", MaxExponent)
		}
	}
	switch suffix := leadingName(rest); suffix {
	case "", "f", "F":
		return token{kind: NumberOp, text: text}, len(digits) + len(suffix)
	case "i", "j", "I", "J", "im":
		return token{kind: ImaginaryOp, text: text}, len(digits) + len(suffix)
	default:
		refuse(at+len(digits), "a product needs its sign: write %s*%s", digits, suffix)
	}
	return token{}, 0
}

func scanMark(text string, at int) (token, int) {
	for i := 0; i < len(marks); i += 2 {
		if strings.HasPrefix(text, marks[i]) {
			return token{kind: marks[i+1], text: marks[i]}, len(marks[i])
		}
	}
	r, _ := utf8.DecodeRuneInString(text)
	if hint, has := hints[r]; has {
		refuse(at, "%q is not in the language; %s", r, hint)
	}
	refuse(at, "%q is not in the language", r)
	return token{}, 0
}
