package gpu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A layout is the bindings that a shader declares. WebGPU's automatic layout drops
// those that the entry point does not use, and then refuses buffers for them.
type layout struct {
	storage []binding // in the order of their numbers
	uniform *binding
}

type binding struct {
	name     string
	number   uint32
	writable bool
}

// readLayout finds the declarations of bindings in WGSL, and leaves the rest to the compiler.
func readLayout(source string) (layout, error) {
	if !utf8.ValidString(source) || strings.ContainsRune(source, 0) {
		return layout{}, &CompileError{"it is not UTF-8 text"}
	}
	var found layout
	words := tokens(source)
	if len(words) == 0 {
		return layout{}, &CompileError{"it is empty"}
	}
	for len(words) > 0 {
		end := slices.IndexFunc(words, func(word string) bool { return word == ";" || word == "}" })
		if end < 0 {
			break
		}
		if err := found.add(words[:end]); err != nil {
			return layout{}, err
		}
		words = words[end+1:]
	}
	slices.SortFunc(found.storage, func(a, b binding) int { return cmp.Compare(a.number, b.number) })
	return found, nil
}

// add takes note of a statement such as "@group(0) @binding(1) var<storage, read> x: T".
func (l *layout) add(statement []string) error {
	at := slices.Index(statement, "var")
	colon := slices.Index(statement, ":")
	if at < 0 || colon < at || attribute(statement[:at], "binding") == "" {
		return nil
	}
	name, template := statement[colon-1], statement[at:colon-1]
	refuse := func(rule string) error { return &CompileError{fmt.Sprintf("the binding %s %s", name, rule)} }

	if group, ok := literal(attribute(statement[:at], "group")); !ok || group != 0 {
		return refuse("must be in @group(0)")
	}
	number, ok := literal(attribute(statement[:at], "binding"))
	if !ok {
		return refuse("must be numbered with a literal, as in @binding(0)")
	}
	declared := binding{name: name, number: number, writable: slices.Contains(template, "read_write")}
	switch {
	case slices.Contains(template, "storage"):
		l.storage = append(l.storage, declared)
	case !slices.Contains(template, "uniform"):
		return refuse("must be a var<storage> or a var<uniform>")
	case l.uniform != nil:
		return refuse("is a second uniform block; put its fields in " + l.uniform.name)
	default:
		l.uniform = &declared
	}
	return nil
}

// attribute returns the argument of @name(…), or "" if there is none.
func attribute(words []string, name string) string {
	for i := range len(words) - 2 {
		if words[i] == "@" && words[i+1] == name {
			argument, _, _ := strings.Cut(strings.Join(words[i+3:], ""), ")")
			return strings.TrimSuffix(argument, ",")
		}
	}
	return ""
}

func literal(text string) (uint32, bool) {
	n, err := strconv.ParseUint(strings.TrimRight(text, "iu"), 0, 32)
	return uint32(n), err == nil
}

// tokens splits WGSL into words and single marks, without its comments.
func tokens(source string) []string {
	var words []string
	for depth := 0; source != ""; {
		first, length := utf8.DecodeRuneInString(source)
		switch {
		case strings.HasPrefix(source, "/*"): // These nest.
			depth, length = depth+1, 2
		case depth > 0 && strings.HasPrefix(source, "*/"):
			depth, length = depth-1, 2
		case depth > 0 || unicode.Is(unicode.Pattern_White_Space, first):
		case strings.HasPrefix(source, "//"):
			length = span(source, func(r rune) bool { return !strings.ContainsRune("\n\v\f\r\u0085\u2028\u2029", r) })
		default:
			length = max(length, span(source, inWord))
			words = append(words, source[:length])
		}
		source = source[length:]
	}
	return words
}

// span is the length of the longest prefix whose characters are all within.
func span(text string, within func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, within))
}

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isIdentifier(text string) bool { return text != "" && span(text, inWord) == len(text) }
