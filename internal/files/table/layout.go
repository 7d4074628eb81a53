package table

import (
	"cmp"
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
	isSweep := len(columns) > 1 && anyComplex(options.Fields) && says(columns[0], "freq", "frequency", "time") && !grouped(columns)[0].isComplex()
	columns[0].isIndex = columns[0].isIndex || isSweep
	if len(options.Columns) == 0 && options.Fields[0].isVariable {
		if l, err = variablesLayout(columns, options.Fields); err != nil || l.fields != nil {
			return l, err
		}
	}
	if len(options.Columns) > 0 {
		l, err = pickedLayout(columns, options)
	} else if l, err = namedLayout(columns, options.Fields); err == nil && l.fields == nil {
		l, err = orderedLayout(columns, options.Fields)
	}
	return l, cmp.Or(err, missingHalf(l, isSweep && len(options.Columns) == 0))
}

func unreadNumbers(columns []column, l layout) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !c.hasNumbers || c.isIndex || l.reads(c) })
}
