package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/argand/argand/internal/files/literal"
)

// A column is what the header and the first rows show of one.
type column struct {
	index   int
	name    string
	holds   content
	isIndex bool // it numbers or names the rows
}

type content uint8

const (
	nothing content = iota
	labels
	reals
	complexes
)

func (c column) isNumeric() bool { return c.holds >= reals && !c.isIndex }

// String is the column's name in a message.
func (c column) String() string {
	const longest = 40
	switch {
	case c.name == "":
		return strconv.Itoa(c.index + 1)
	case len(c.name) > longest || strings.ContainsFunc(c.name, func(r rune) bool { return r == ',' || !unicode.IsPrint(r) || r == unicode.ReplacementChar }):
		return literal.Quote(c.name)
	}
	return c.name
}

func listed(columns []column) string {
	const most = 12
	var names []string
	for _, c := range columns[:min(len(columns), most)] {
		names = append(names, c.String())
	}
	if len(columns) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

// key is a name as it is compared: in lower case, and without a comment's # or a unit such as [V] or (V).
func key(name string) string {
	for _, opening := range []string{"[", " ("} {
		name, _, _ = strings.Cut(name, opening)
	}
	return strings.ToLower(strings.TrimSpace(strings.TrimLeft(name, "#")))
}

func isIndexName(name string) bool {
	name = key(name)
	return slices.Contains([]string{"", "...1", "index", "idx", "id", "row", "no", "no."}, name) || strings.HasPrefix(name, "unnamed: ")
}

// isPolarName spots the columns that must never be taken for a real and an imaginary part.
func isPolarName(name string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool {
		return slices.Contains([]string{"phase", "angle", "ang", "theta", "phi", "deg", "mag", "magnitude", "modulus", "amplitude"}, word)
	})
}

func words(name string) []string {
	name, _, _ = strings.Cut(strings.ToLower(name), "[")
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" _.-():", r) })
}

// A half is a name read as that of one part of a complex number.
type half struct {
	stem      string // the x of x_re
	imaginary bool
	certain   bool // as in x_re or Re(x); xr, and the "re" of "result", count only beside their other half
}

var partMarkers = []struct {
	text      string
	imaginary bool
}{{"real", false}, {"imaginary", true}, {"imag", true}, {"re", false}, {"im", true}, {"r", false}, {"i", true}}

func halfOf(name string) (half, bool) {
	parts := slices.DeleteFunc(words(name), func(word string) bool { return word == "part" })
	for _, marker := range partMarkers {
		if at := slices.Index(parts, marker.text); at >= 0 && len(marker.text) > 1 {
			return half{strings.Join(slices.Delete(parts, at, at+1), ""), marker.imaginary, true}, true
		}
	}
	joined := strings.Join(parts, "")
	for _, marker := range partMarkers {
		stem, found := strings.CutSuffix(joined, marker.text)
		if !found && len(marker.text) > 1 {
			stem, found = strings.CutPrefix(joined, marker.text)
		}
		if found && stem != "" {
			return half{stem, marker.imaginary, false}, true
		}
	}
	return half{}, false
}

// A group is the columns of one number: a single column, or a real part and an imaginary part.
type group struct {
	columns []column
	key     string // a single column's key, or a pair's stem
}

func single(c column) group { return group{[]column{c}, key(c.name)} }

func (g group) isComplex() bool { return len(g.columns) == 2 || g.columns[0].holds == complexes }

// isLoneHalf reports whether g is a column such as y_re, without its y_im.
func (g group) isLoneHalf() bool {
	h, _ := halfOf(g.columns[0].name)
	return !g.isComplex() && h.certain
}

// grouped pairs each column such as x_re with its other half, wherever that stands.
func grouped(columns []column) []group {
	var groups []group
	waiting := map[half]int{}
	for _, c := range columns {
		h, ok := halfOf(c.name)
		if !ok || c.holds == complexes {
			groups = append(groups, single(c))
			continue
		}
		other := half{stem: h.stem, imaginary: !h.imaginary}
		at, found := waiting[other]
		if !found {
			waiting[half{stem: h.stem, imaginary: h.imaginary}] = len(groups)
			groups = append(groups, single(c))
			continue
		}
		delete(waiting, other)
		groups[at] = group{[]column{groups[at].columns[0], c}, h.stem}
		if !h.imaginary {
			slices.Reverse(groups[at].columns)
		}
	}
	return groups
}
