package gputest

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	comment  = regexp.MustCompile(`//.*|/\*.*?\*/`)
	operator = regexp.MustCompile(` (<<|>>|/|%) `)
	constant = regexp.MustCompile(`^(\d|[A-Z_]+$|vec\du\(\d|\(\d+u \+ [A-Z_]+\))`)
)

// Unforgiving rewrites integer WGSL as a driver may run it: a shift by 32 or more gives 0, and a division by zero or
// one that overflows gives nonsense.
func Unforgiving(source string) string {
	source = comment.ReplaceAllString(source, "")
	for at := 0; ; {
		found := operator.FindStringIndex(source[at:])
		if found == nil {
			return source
		}
		from, to := at+found[0], at+found[1]
		start, end := from-operandLength(source, from-1, -1), to+operandLength(source, to, 1)
		x, op, y := source[start:from], source[from+1:to-1], source[to:end]
		if at = to; constant.MatchString(y) {
			continue
		}
		// The operator is written without spaces, so that it is not found again.
		guarded := fmt.Sprintf("select(%[1]s - %[1]s, (%[1]s)%[2]s(%[3]s), %[3]s < 32u)", x, op, y)
		if op == "/" || op == "%" {
			guarded = fmt.Sprintf("select((%[1]s)%[2]s(%[3]s), ~(%[1]s), (u32(%[3]s) == 0u) | ((%[3]s < %[3]s - %[3]s) & (u32(%[3]s) == ~0u) & (u32(%[1]s) == 0x80000000u)))", x, op, y)
		}
		source, at = source[:start]+guarded+source[end:], start
	}
}

// operandLength measures an operand from one of its ends: a name or a bracketed expression, with what is attached to it.
func operandLength(source string, from, step int) (length int) {
	opening, closing := "([", ")]"
	if step < 0 {
		opening, closing = closing, opening
	}
	for depth := 0; ; length++ {
		c := rune(source[from+step*length])
		switch {
		case strings.ContainsRune(opening, c):
			depth++
		case depth == 0 && strings.ContainsRune(closing+" ,;\n", c):
			return length
		case strings.ContainsRune(closing, c):
			depth--
		}
	}
}
