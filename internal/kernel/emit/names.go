package emit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Every name at module scope has an underscore between two of its letters, and no local does, so none hides another.

// namespace hands out distinct names.
type namespace map[string]bool

func (n namespace) fresh(name string) string {
	candidate := name
	for i := 2; n[candidate] || isReserved(candidate); i++ {
		candidate = name + strconv.Itoa(i)
		if isReserved(name) && !n[name+"_"] {
			candidate = name + "_"
		}
	}
	n[candidate] = true
	return candidate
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
	if letter < unicode.MaxASCII {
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

// LocalNames returns a different name in WGSL for each of these, which hides no keyword and nothing at module scope.
func LocalNames(names ...string) (spelled []string) {
	taken := namespace{}
	for _, name := range names {
		spelled = append(spelled, taken.fresh(localName(name)))
	}
	return spelled
}

// ASCII spells a name in the letters that every shader compiler takes.
func ASCII(name string) string {
	var spelled strings.Builder
	for _, letter := range name {
		spelled.WriteString(ascii(letter))
	}
	return spelled.String()
}

// FieldName returns what WGSL calls a struct's field. Different fields get different names.
func FieldName(name string) string {
	var field strings.Builder
	for _, letter := range name {
		if letter == '_' || letter >= unicode.MaxASCII {
			fmt.Fprintf(&field, "u%x_", letter)
		} else {
			field.WriteRune(letter)
		}
	}
	if slices.Contains(keywords, name) {
		return name + "_"
	}
	return field.String()
}

func isReserved(name string) bool {
	return slices.Contains(keywords, name) || slices.Contains(predeclared, name)
}

// keywords are WGSL's keywords and reserved words.
var keywords = strings.Fields(`alias break case const const_assert continue continuing default diagnostic discard else enable false
	fn for if let loop override requires return struct switch true var while
	NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become binding_array cast catch
	class co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast consteval
	constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends
	extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements import
	inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new
	nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package packoffset
	partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref regardless register
	reinterpret_cast require resource restrict self set shared sizeof smooth snorm static static_assert static_cast std
	subroutine super target template this thread_local throw trait try type typedef typeid typename typeof union unless
	unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield`)

// predeclared are the types and built-ins that emitted code uses, which a local of that name would hide.
var predeclared = strings.Fields(`abs acos all any array asin atan atan2 bitcast bool ceil cos cosh exp exp2 f16 f32
	floor fma i32 inverseSqrt log log2 max min pow round select sin sinh sqrt tan tanh trunc u32 vec2u`)
