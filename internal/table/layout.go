package table

import (
	"fmt"
	"slices"
	"strings"
)

// A layout says where a file holds each field.
type layout struct {
	fields []Field
	groups []group  // one for each field
	unread []column // those with numbers that were left out, and not at the user's word
	notes  []string
}

// A slot is a column that is read. It gives one scalar or, if it is a whole complex field, two.
type slot struct {
	column
	field Field
	whole bool
}

func (l layout) with(f Field, g group) layout {
	l.fields, l.groups = append(slices.Clip(l.fields), f), append(slices.Clip(l.groups), g)
	return l
}

func (l layout) slots() (slots []slot) {
	for i, g := range l.groups {
		for _, c := range g.columns {
			slots = append(slots, slot{c, l.fields[i], l.fields[i].Complex && len(g.columns) == 1})
		}
	}
	return slots
}

func (l layout) reads(c column) bool {
	return slices.ContainsFunc(l.groups, func(g group) bool { return slices.Contains(g.columns, c) })
}

func (l layout) String() string {
	var terms []string
	for i, g := range l.groups {
		switch name := l.fields[i].Name; {
		case g.isPolar:
			terms = append(terms, fmt.Sprintf("%s from the magnitude %v and the angle %v", name, g.columns[0], g.columns[1]))
		case len(g.columns) == 2:
			terms = append(terms, fmt.Sprintf("%s from columns %v and %v", name, g.columns[0], g.columns[1]))
		default:
			terms = append(terms, fmt.Sprintf("%s from column %v", name, g.columns[0]))
		}
	}
	return strings.Join(terms, ", ")
}

// chooseLayout finds the fields among the columns: as the user picked them, else by their names, else by their order.
func chooseLayout(columns []column, options Options) (l layout, err error) {
	// Beside complex numbers, a sweep's frequency or time only labels the rows.
	if first := grouped(columns)[0]; len(columns) > 1 && anyComplex(options.Fields) && !first.isComplex() && says(columns[0], "freq", "frequency", "time") {
		columns[0].isIndex = true
	}
	if len(options.Columns) > 0 {
		l, err = pickedLayout(columns, options)
	} else if l, err = namedLayout(columns, options.Fields); err == nil && l.fields == nil {
		l, err = orderedLayout(columns, options.Fields)
	}
	for i, g := range l.groups {
		if _, isLone := g.loneHalf(); isLone && l.fields[i].Complex {
			return layout{}, fmt.Errorf("column %v is one part of a complex number, and the other is missing; add it, or rename the column", g.columns[0])
		}
	}
	return l, err
}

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
		if len(candidates) < len(filled) || l.fields[len(l.fields)-1].Optional ||
			slices.ContainsFunc(l.slots(), func(s slot) bool { return s.name != "" || s.whole && s.holds != complexes }) {
			l.notes = []string{fmt.Sprintf("read by order: %v; --columns changes that", l)}
		}
		return l, contradiction(l, fields)
	}
	if len(numeric) == 0 {
		return layout{}, fmt.Errorf("no column holds numbers only; %s", needs(fields))
	}
	return layout{}, fmt.Errorf("cannot tell what to read from %s of numbers (%s); %s. Name them so in a header, or pick them with --columns",
		counted(len(numeric), "column"), listed(numeric), needs(fields))
}

func unreadNumbers(columns []column, l layout) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !c.hasNumbers || c.isIndex || l.reads(c) })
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
