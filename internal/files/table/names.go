package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/files/setting"
)

// namedLayout finds the fields by the header's names. Its layout is empty if they give no reading.
func namedLayout(columns []column, fields []Field) (layout, error) {
	var fitting []layout
	for _, own := range []bool{true, false} {
		readings := []layout{{}}
		for _, f := range required(fields) {
			var longer []layout
			for _, g := range bearers(columns, f, own) {
				for _, l := range readings {
					if !slices.ContainsFunc(g.columns, l.reads) {
						longer = append(longer, l.with(f, g))
					}
				}
			}
			readings = longer
		}
		fitting = append(fitting, readings...)
	}
	// Real columns called x and y are whole complex numbers only if no other numbers could be their imaginary parts.
	fitting = slices.DeleteFunc(fitting, func(l layout) bool {
		return anyComplex(fields) && !slices.ContainsFunc(l.groups, group.isComplex) && len(unreadNumbers(columns, withResults(l, columns, fields))) > 0
	})
	if len(fitting) == 0 {
		return layout{}, nil
	}
	// a over b is no second reading of a,b,c,d, nor are x and y one of atan2's own y and x.
	l := slices.MaxFunc(fitting, func(x, y layout) int { return len(x.slots()) - len(y.slots()) })
	for _, other := range fitting {
		for _, s := range other.slots() {
			if twins := called(columns, key(s.name)); len(twins) > 1 {
				return layout{}, calledAlike(twins[0], twins[1])
			}
			if !l.reads(s.column) {
				return layout{}, fmt.Errorf("the names fit two readings: %v; or %v. To settle it, "+setting.Columns, l, other)
			}
		}
	}
	if !anyComplex(fields) && !slices.IsSortedFunc(l.slots(), func(s, t slot) int { return s.index - t.index }) {
		l.notes = []string{fmt.Sprintf("read by name: %v; to change that, "+setting.Columns, l)}
	}
	return withOptional(l, columns, fields)
}

// withOptional adds the optional field to a layout that was found by name, if the file has it.
func withOptional(l layout, columns []column, fields []Field) (layout, error) {
	whole, last := withResults(l, columns, fields), fields[len(fields)-1]
	switch results := whole.groups[len(l.groups):]; {
	case !last.Optional || last.Ignored:
		return l, nil
	case len(results) > 1:
		return layout{}, fmt.Errorf("either column %v or column %v could be the %s; "+setting.Columns,
			results[0].columns[0], results[1].columns[0], last.Name)
	}
	whole.unread = unreadNumbers(columns, whole)
	return whole, nil
}

// withResults adds every other group that bears the name of the optional field.
func withResults(l layout, columns []column, fields []Field) layout {
	if f := fields[len(fields)-1]; f.Optional {
		for _, g := range bearers(columns, f, false) {
			if !slices.ContainsFunc(g.columns, l.reads) {
				l = l.with(f, g)
			}
		}
	}
	return l
}

// bearers returns the groups that have a field's own name, or else those with one of its others.
func bearers(columns []column, f Field, own bool) []group {
	groups, names := singles(columns), f.Names
	if own {
		names = strings.Fields(f.Own)
	}
	if f.Complex {
		groups = grouped(columns)
		for _, name := range names {
			re, im, isPair := strings.Cut(name, ",")
			for _, first := range called(columns, re) {
				for _, second := range called(columns, im) {
					if g, _ := pair(first, second); isPair && (first.holds != complexes || second.holds != complexes) {
						groups = append(groups, g)
					}
				}
			}
		}
	}
	// A magnitude and an angle beside re and im only repeat them.
	found := slices.DeleteFunc(slices.Clone(groups), func(g group) bool {
		return !g.bears(f, names) || g.isPolar && slices.ContainsFunc(groups, func(h group) bool { return h.key == g.key && h.isComplex() && !h.isPolar })
	})
	const enoughToRefuse = 8
	return found[:min(len(found), enoughToRefuse)]
}

// called returns the first two columns of a name, since a third could add nothing to the doubt.
func called(columns []column, name string) []column {
	found := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return key(c.name) != name })
	return found[:min(len(found), 2)]
}

func (g group) bears(f Field, names []string) bool {
	name := g.key
	if stem, isLone := g.loneHalf(); isLone && f.Complex {
		name = stem
	} else if name == "" && len(g.columns) == 1 {
		return false
	}
	// Beside complex operands, a real column called z or q is some other quantity.
	return slices.Contains(names, name) && (f.Complex || !g.isComplex()) && (!f.Optional || len(name) != 1 || g.isComplex())
}

// mentions reports whether a column has a name of the field, or that of one of its two real columns.
func (f Field) mentions(c column) bool {
	name := key(c.name)
	return name != "" && (name == f.Own || single(c).bears(f, f.Names) ||
		f.Complex && slices.ContainsFunc(f.Names, func(both string) bool { return strings.HasPrefix(both, name+",") || strings.HasSuffix(both, ","+name) }))
}

// isKnownName reports whether a cell is a name that would help to find a field.
func isKnownName(cell string, options Options) bool {
	c := column{name: cell}
	h, isHalf := halfOf(c)
	return h.certain || slices.ContainsFunc(options.Fields, func(f Field) bool {
		return f.mentions(c) || key(cell) != "" && slices.Contains(f.Names, key(cell)) || isHalf && h.stem != "" && slices.Contains(f.Names, h.stem)
	}) || !startsLikeNumber(cell) && slices.ContainsFunc(options.Columns, func(pick string) bool { return key(pick) == key(cell) && cell != "" })
}
