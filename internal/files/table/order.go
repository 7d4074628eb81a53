package table

import (
	"fmt"
	"slices"

	"github.com/argand/argand/internal/files/setting"
)

// orderedLayout reads the columns from left to right, if the fields use them all and no name says otherwise.
func orderedLayout(columns []column, fields []Field) (layout, error) {
	numeric := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !c.isNumeric() })
	filled := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.isIndex || c.holds == nothing && c.name == "" })
	// A column of text is a label if the others suffice. If they do not, it is read, so that its cells get the blame.
	for _, candidates := range [][]column{numeric, filled} {
		groups := singles(candidates)
		if anyComplex(fields) {
			groups = grouped(candidates)
		}
		l, fits := inOrder(groups, wanted(fields))
		if !fits {
			continue
		}
		if last := fields[len(fields)-1]; last.Optional && !last.Ignored {
			l.unread = unreadNumbers(columns, l)
		}
		if len(candidates) < len(filled) || l.fields[len(l.fields)-1].Optional || fields[0].isVariable && len(l.fields) > 1 ||
			slices.ContainsFunc(l.slots(), func(s slot) bool { return s.name != "" || s.whole && s.holds != complexes }) {
			l.notes = []string{fmt.Sprintf("read by order: %v; to change that, "+setting.Columns, l)}
		}
		return l, contradiction(l, fields)
	}
	if len(numeric) == 0 {
		return layout{}, fmt.Errorf("no column holds numbers only; %s", needs(fields))
	}
	return layout{}, fmt.Errorf("cannot tell what to read from %s of numbers (%s); %s. Name them so in a header, or "+setting.Columns,
		counted(len(numeric), "column"), listed(numeric), needs(fields))
}

// inOrder deals the groups out to the fields, and reports whether they come out even. A complex field takes two real
// columns or, if that does not come out, one: spreadsheets write 3+0i as 3.
func inOrder(groups []group, fields []Field) (layout, bool) {
	for _, inPairs := range []bool{true, false} {
		l, rest := layout{}, groups
		for _, f := range fields {
			// Three real columns are more likely four less one than two operands and a result.
			if len(rest) == 0 || !f.Complex && len(rest[0].columns) == 2 || f.Optional && !inPairs && !groups[0].isComplex() {
				break
			}
			g, taken := rest[0], 1
			if inPairs && f.Complex && !g.isComplex() {
				if len(rest) < 2 || rest[1].isComplex() {
					break
				}
				g, _ = pair(g.columns[0], rest[1].columns[0])
				taken = 2
			}
			l, rest = l.with(f, g), rest[taken:]
		}
		if len(rest) == 0 && len(l.fields) >= len(required(fields)) {
			return l, true
		}
	}
	return layout{}, false
}
