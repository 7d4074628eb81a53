package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/files/literal"
)

// pickedLayout follows the user's choice of columns.
func pickedLayout(columns []column, options Options) (layout, error) {
	var picked []column
	for _, name := range options.Columns {
		c, found, err := lookUp(columns, strings.TrimSpace(name))
		if err != nil {
			return layout{}, err
		}
		if number, err := strconv.Atoi(strings.TrimSpace(name)); !found && err == nil && 1 <= number && number <= len(columns) {
			c, found = columns[number-1], true
		}
		if !found {
			return layout{}, fmt.Errorf("there is no column %s; --columns takes a name or a number from 1, and the columns are %s",
				literal.Quote(name), listed(columns))
		}
		picked = append(picked, c)
	}
	l, fits := inOrder(singles(picked), options.Fields)
	if !fits {
		return layout{}, fmt.Errorf("--columns picks %s (%s), but %s", counted(len(picked), "column"), listed(picked), needs(options.Fields))
	}
	return l, nil
}

// lookUp finds a column by its exact name or, failing that, by its key.
func lookUp(columns []column, name string) (c column, found bool, err error) {
	for _, matches := range []func(column) bool{
		func(c column) bool { return c.name == name },
		func(c column) bool { return strings.EqualFold(c.name, name) || key(c.name) == strings.ToLower(name) },
	} {
		first := slices.IndexFunc(columns, matches)
		if first < 0 || name == "" {
			continue
		}
		if second := slices.IndexFunc(columns[first+1:], matches); second >= 0 {
			return column{}, false, fmt.Errorf("columns %d and %d are both called %v; pick by number with --columns",
				first+1, first+second+2, columns[first])
		}
		return columns[first], true, nil
	}
	return column{}, false, nil
}

// namedLayout finds the fields by the header's names. It reports false if the names do not settle the matter.
func namedLayout(columns []column, fields []Field) (l layout, found bool, err error) {
	groups := grouped(columns)
	for _, f := range fields {
		g, found, err := findField(columns, groups, f, fields)
		switch {
		case err != nil:
			return layout{}, false, err
		// Beside complex operands, a real column called z or q is some other quantity.
		case f.Optional && (!found || f.Complex && !g.isComplex() && !l.takesRealForComplex()):
		case !found:
			return layout{}, false, missingPart(columns, fields)
		case l.overlaps(g):
			if !f.Optional {
				return layout{}, false, nil
			}
		default:
			l.add(f, g)
		}
	}
	// In x, y, u, v the names x and y stand for parts, not for whole operands.
	if l.takesRealForComplex() && !slices.ContainsFunc(l.groups, group.isComplex) && len(l.unread(columns)) > 0 {
		return layout{}, false, nil
	}
	return l, true, nil
}

func (l layout) overlaps(g group) bool {
	return slices.ContainsFunc(l.slots(), func(s slot) bool { return slices.Contains(g.columns, s.column) })
}

func findField(columns []column, groups []group, f Field, fields []Field) (group, bool, error) {
	for _, parts := range f.Parts {
		re, hasRe, err := lookUp(columns, parts[0])
		if err != nil {
			return group{}, false, err
		}
		im, hasIm, err := lookUp(columns, parts[1])
		if err != nil {
			return group{}, false, err
		}
		if f.Complex && hasRe && hasIm && (re.holds != complexes || im.holds != complexes) {
			return group{columns: []column{re, im}}, true, nil
		}
	}
	for _, name := range f.names() {
		isPair := func(g group) bool { return f.Complex && len(g.columns) == 2 && g.key == name }
		if at := slices.IndexFunc(groups, isPair); at >= 0 && !slices.ContainsFunc(groups[at+1:], isPair) {
			return groups[at], true, nil
		}
		c, found, err := lookUp(columns, name)
		if err != nil {
			return group{}, false, err
		}
		// A real column called a is a part, though a complex one is a whole operand.
		if found && (!f.Complex || c.holds == complexes || !slices.Contains(partNames(fields), name)) {
			return single(c), true, nil
		}
	}
	return group{}, false, nil
}

// partNames returns the usual names of the required fields' parts: a, b, c, d.
func partNames(fields []Field) []string {
	var names []string
	for _, f := range fields[:required(fields)] {
		if f.Complex && len(f.Parts) > 0 {
			names = append(names, f.Parts[0][:]...)
		}
	}
	return names
}

// missingPart is the error for a header with most of a, b, c, d: some other column must not stand in for the rest.
func missingPart(columns []column, fields []Field) error {
	names := partNames(fields)
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(columns, func(c column) bool { return key(c.name) == name })
	})
	if len(missing) == 0 || 2*len(missing) >= len(names) {
		return nil
	}
	return fmt.Errorf("there is no column %s among %s; add it, or pick the columns with --columns", missing[0], listed(columns))
}

// isKnownName reports whether a cell is a name that would help to find a field.
func isKnownName(cell string, options Options) bool {
	name := key(cell)
	if name == "" {
		return false
	}
	if slices.ContainsFunc(options.Columns, func(pick string) bool { return key(pick) == name && !startsLikeNumber(name) }) {
		return true
	}
	h, isHalf := halfOf(cell)
	return h.certain || slices.ContainsFunc(options.Fields, func(f Field) bool {
		return slices.Contains(f.names(), name) || isHalf && slices.Contains(f.names(), h.stem) ||
			slices.ContainsFunc(f.Parts, func(parts [2]string) bool { return slices.Contains(parts[:], name) })
	})
}
