package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/argand/argand/internal/literal"
)

// A column is what the header and the first rows show of one.
type column struct {
	index      int
	name       string
	holds      content // in most of its cells
	hasNumbers bool    // in any
	isIndex    bool    // it numbers or names the rows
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
	return strings.ToLower(strings.TrimSpace(strings.TrimLeft(withoutUnit(name), "#")))
}

func withoutUnit(name string) string {
	for _, opening := range []string{"[", " ("} {
		name, _, _ = strings.Cut(name, opening)
	}
	return name
}

func isIndexName(name string) bool {
	name = key(name)
	return slices.Contains([]string{"", "...1", "index", "idx", "id", "row", "no", "no."}, name) || strings.HasPrefix(name, "unnamed: ")
}
