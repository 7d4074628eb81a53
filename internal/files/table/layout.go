package table

import (
	"fmt"
	"slices"
	"strings"
)

// A layout says where a file holds each field.
type layout struct {
	fields []Field
	groups []group // one for each field
	notes  []string
}

// A slot is a column that is read. It gives one scalar or, if it is a whole complex field, two.
type slot struct {
	column
	whole bool
}

func (l *layout) add(f Field, g group) {
	l.fields, l.groups = append(l.fields, f), append(l.groups, g)
}

func (l layout) slots() []slot {
	var slots []slot
	for i, g := range l.groups {
		for _, c := range g.columns {
			slots = append(slots, slot{c, l.fields[i].Complex && len(g.columns) == 1})
		}
	}
	return slots
}

// scalarColumns names the column of each scalar of a row.
func (l layout) scalarColumns() []string {
	var names []string
	for _, s := range l.slots() {
		names = append(names, s.String())
		if s.whole {
			names = append(names, s.String())
		}
	}
	return names
}

// unread returns the columns of numbers that l leaves out.
func (l layout) unread(columns []column) []column {
	slots := l.slots()
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return !c.isNumeric() || slices.ContainsFunc(slots, func(s slot) bool { return s.index == c.index })
	})
}

// takesRealForComplex reports whether some complex field is read from one column that shows no complex number.
func (l layout) takesRealForComplex() bool {
	return slices.ContainsFunc(l.slots(), func(s slot) bool { return s.whole && s.holds != complexes })
}

func (l layout) String() string {
	var terms []string
	for i, g := range l.groups {
		if len(g.columns) == 2 {
			terms = append(terms, fmt.Sprintf("%s from columns %v and %v", l.fields[i].Name, g.columns[0], g.columns[1]))
		} else {
			terms = append(terms, fmt.Sprintf("%s from column %v", l.fields[i].Name, g.columns[0]))
		}
	}
	return strings.Join(terms, ", ")
}

// chooseLayout finds the fields among the columns: as the user picked them, else by their names, else by their order.
func chooseLayout(columns []column, options Options) (layout, error) {
	if len(options.Columns) > 0 {
		return pickedLayout(columns, options)
	}
	l, found, err := namedLayout(columns, options.Fields)
	if err != nil {
		return layout{}, err
	}
	if !found {
		return orderedLayout(columns, options.Fields)
	}
	// Where the fields are y and x, as for atan2, a header x,y may have meant no more than first and second.
	isComplex := func(f Field) bool { return f.Complex }
	if !slices.ContainsFunc(l.fields, isComplex) && !slices.IsSortedFunc(l.slots(), func(s, t slot) int { return s.index - t.index }) {
		l.notes = append(l.notes, fmt.Sprintf("read by name: %v; --columns changes that", l))
	}
	if unread := l.unread(columns); len(unread) > 0 && len(l.fields) < len(options.Fields) {
		l.notes = append(l.notes, fmt.Sprintf("not read: %s; if the %s is there, add it with --columns",
			listed(unread), options.Fields[len(l.fields)].Name))
	}
	return l, nil
}

// orderedLayout reads the columns from left to right, and only if the fields use them all.
func orderedLayout(columns []column, fields []Field) (layout, error) {
	numeric := layout{}.unread(columns)
	filled := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.isIndex || c.holds == nothing && c.name == "" })
	hasComplex := slices.ContainsFunc(fields, func(f Field) bool { return f.Complex })
	named := slices.ContainsFunc(filled, func(c column) bool { return c.name != "" })

	// A column of text is a label if the others suffice. If they do not, it is read, so that its cells get the blame.
	for _, candidates := range [][]column{numeric, filled} {
		groups := singles(candidates)
		if hasComplex {
			groups = grouped(candidates)
		}
		l, fits := inOrder(groups, fields)
		if !fits {
			continue
		}
		for _, g := range l.groups {
			if len(g.columns) == 2 && (isPolarName(g.columns[0].name) || isPolarName(g.columns[1].name)) {
				return layout{}, fmt.Errorf("columns %v and %v look like a magnitude and an angle; convert them to a real and "+
					"an imaginary part or, if they are that already, pick them with --columns", g.columns[0], g.columns[1])
			}
		}
		if named || len(candidates) < len(filled) || l.takesRealForComplex() || l.fields[len(l.fields)-1].Optional {
			l.notes = append(l.notes, fmt.Sprintf("read by order: %v; --columns changes that", l))
		}
		return l, nil
	}
	if len(numeric) == 0 {
		return layout{}, fmt.Errorf("no column holds numbers only; %s", needs(fields))
	}
	return layout{}, fmt.Errorf("cannot tell what to read from %s of numbers (%s); %s. Name them so in a header, or pick them with --columns",
		counted(len(numeric), "column"), listed(numeric), needs(fields))
}

func singles(columns []column) []group {
	var groups []group
	for _, c := range columns {
		groups = append(groups, single(c))
	}
	return groups
}

// inOrder deals the groups out to the fields, and reports whether they come out even.
func inOrder(groups []group, fields []Field) (layout, bool) {
	if l, fits := inPairs(groups, fields); fits {
		return l, true
	}
	// A column of real numbers can be a whole complex field: spreadsheets write 3+0i as 3. But three real columns are more
	// likely four less one than two operands and a result, and so is a real column before two complex ones an index.
	if len(groups) < required(fields) || len(groups) > len(fields) || len(groups) > required(fields) && !groups[0].isComplex() {
		return layout{}, false
	}
	var l layout
	for i, g := range groups {
		if fields[i].Complex && g.isLoneHalf() || !fields[i].Complex && len(g.columns) == 2 {
			return layout{}, false
		}
		l.add(fields[i], g)
	}
	return l, true
}

// inPairs gives a complex field two real columns.
func inPairs(groups []group, fields []Field) (l layout, fits bool) {
	for _, f := range fields {
		switch {
		case len(groups) == 0:
			return l, f.Optional
		case f.Complex && groups[0].isComplex(), !f.Complex && len(groups[0].columns) == 1:
			l.add(f, groups[0])
			groups = groups[1:]
		case f.Complex && len(groups) >= 2 && !groups[1].isComplex():
			l.add(f, group{columns: slices.Concat(groups[0].columns, groups[1].columns)})
			groups = groups[2:]
		default:
			return layout{}, false
		}
	}
	return l, len(groups) == 0
}

func required(fields []Field) int {
	if first := slices.IndexFunc(fields, func(f Field) bool { return f.Optional }); first >= 0 {
		return first
	}
	return len(fields)
}

// needs says which columns would work.
func needs(fields []Field) string {
	var parts, wholes []string
	for _, f := range fields[:required(fields)] {
		wholes = append(wholes, f.Name)
		if f.Complex && len(f.Parts) > 0 {
			parts = append(parts, f.Parts[0][:]...)
		} else {
			parts = append(parts, f.Name)
		}
	}
	text := "each row needs " + strings.Join(parts, ",")
	if len(parts) > len(wholes) {
		text += " as real numbers or " + strings.Join(wholes, ",") + " as complex ones"
	}
	for _, f := range fields[required(fields):] {
		text += ", and may add a " + f.Name
	}
	return text
}
