package emit

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Every name at module scope has an underscore between two of its letters, and no local does, so none hides another.

// namespace hands out distinct names.
type namespace map[string]bool

// numbered takes a name, with a number after it if it is taken already.
func (n namespace) numbered(name string) string {
	candidate := name
	for i := 2; n[candidate]; i++ {
		candidate = name + strconv.Itoa(i)
	}
	n[candidate] = true
	return candidate
}

// ranked takes a local's name: "sum", then "secondSum", and so on.
func (n namespace) ranked(name string) string {
	candidate := name
	for ordinal := range strings.FieldsSeq("second third fourth fifth sixth seventh eighth ninth tenth") {
		if !n[candidate] {
			break
		}
		candidate = ordinal + strings.ToUpper(name[:1]) + strings.TrimSuffix(name[1:], "_")
	}
	return n.numbered(candidate)
}

// snakeCase spells a Go name, perhaps qualified, in the manner of WGSL: "soft.IsNaN" becomes "soft_is_nan".
func snakeCase(name string) string {
	var snake strings.Builder
	previous := '_'
	for _, letter := range strings.ReplaceAll(name, "NaN", "Nan") {
		if letter == '.' {
			letter = '_'
		}
		if unicode.IsUpper(letter) && previous != '_' && !unicode.IsUpper(previous) {
			snake.WriteByte('_')
		}
		if letter != '_' || previous != '_' {
			snake.WriteString(ascii(unicode.ToLower(letter)))
		}
		previous = letter
	}
	if text := snake.String(); text == "" || !unicode.IsLetter(rune(text[0])) {
		return "x" + text
	}
	return snake.String()
}

func ascii(letter rune) string {
	if letter < unicode.MaxASCII && (letter == '_' || unicode.IsLetter(letter) || unicode.IsDigit(letter)) {
		return string(letter)
	}
	return fmt.Sprintf("u%x", letter)
}

// localName spells a name without underscores: "noise_power" becomes "noisePower".
func localName(name string) string {
	var local strings.Builder
	previous := ' '
	for _, letter := range strings.TrimLeft(name, "_") {
		if previous == '_' {
			letter = unicode.ToUpper(letter)
		}
		if previous = letter; letter != '_' {
			local.WriteString(ascii(letter))
		}
	}
	if text := local.String(); text == "" || !unicode.IsLetter(rune(text[0])) {
		return "x" + text
	}
	return local.String()
}

// ASCII spells a name in the letters that every compiler takes.
func ASCII(name string) string {
	var spelled strings.Builder
	for _, letter := range name {
		spelled.WriteString(ascii(letter))
	}
	return spelled.String()
}

// FieldName returns what the language calls a struct's field. Different fields get different names.
func (u *Unit) FieldName(name string) string {
	var field strings.Builder
	for _, letter := range name {
		if letter == '_' || letter >= unicode.MaxASCII {
			fmt.Fprintf(&field, "u%x_", letter)
		} else {
			field.WriteRune(letter)
		}
	}
	if u.language.IsKeyword(name) {
		return name + "_"
	}
	return field.String()
}
