package formula

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Error says where a formula cannot be read, and why.
type Error struct {
	Source    string `json:"source"`
	Character int    `json:"character"` // counted from 1
	Reason    string `json:"reason"`
	// NeedsReal names the complex variables that stand where only a real number can.
	NeedsReal []string `json:"needsReal,omitempty"`

	at int // in bytes
}

// Error gives the reason, and below it the text around the place, with a caret under the character.
func (e *Error) Error() string {
	const reach = 40
	source := []rune(e.Source)
	first, end := max(e.Character-1-reach, 0), min(e.Character+reach, len(source))
	shown := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, string(source[first:end]))
	return fmt.Sprintf("the formula, character %d: %s\n  %s\n  %*s", e.Character, e.Reason, shown, e.Character-first, "^")
}

// refuse abandons the reading of a formula. Its caller has deferred refusalIn.
func refuse(at int, reason string, args ...any) {
	panic(&Error{at: at, Reason: fmt.Sprintf(reason, args...)})
}

// refusalIn is deferred, to turn a refusal of this source into the error that its function returns.
func refusalIn(source string, err *error) {
	problem := recover()
	if refusal, refused := problem.(*Error); refused {
		refusal.Source, refusal.Character = source, utf8.RuneCountInString(source[:refusal.at])+1
		*err = refusal
	} else if problem != nil {
		panic(problem)
	}
}
