package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/setting"
)

// pickedLayout follows the user's choice of columns.
func pickedLayout(columns []column, options Options) (layout, error) {
	var picked []group
	var all []column
	for _, name := range options.Columns {
		g, err := pick(columns, strings.TrimSpace(name))
		if err != nil {
			return layout{}, err
		}
		picked, all = append(picked, g), append(all, g.columns...)
	}
	// One choice serves every command, so it may hold a result that this one has no use for.
	l, fits := inOrder(picked, options.Fields)
	if !fits {
		return layout{}, fmt.Errorf("you picked %s (%s), but %s; "+setting.Columns+" again", counted(len(all), "column"), listed(all), needs(options.Fields))
	}
	// The user has said that the two belong together, so one name is enough to make them a magnitude and an angle.
	for i, g := range l.groups {
		if len(g.columns) == 2 && slices.ContainsFunc(g.columns, isPolarHalf) {
			if first, _ := halfOf(g.columns[0]); first.certain && first.part == angle {
				slices.Reverse(g.columns)
			}
			l.groups[i].isPolar = true
		}
	}
	l.fields = wanted(l.fields)
	l.groups = l.groups[:len(l.fields)]
	return l, nil
}

func isPolarHalf(c column) bool {
	h, _ := halfOf(c)
	return h.certain && h.part >= magnitude
}

// pick finds a column by its exact name, its key or its number, or a pair by its stem. A unit of a magnitude or an angle
// may follow, as in 3[deg], and is then added to the column's name.
func pick(columns []column, name string) (group, error) {
	each := singles(columns)
	for _, way := range []struct {
		among   []group
		matches func(group) bool
	}{
		{each, func(g group) bool { return g.columns[0].name == name }},
		{each, func(g group) bool {
			return strings.EqualFold(g.columns[0].name, name) || g.key == strings.ToLower(name)
		}},
		{grouped(columns), func(g group) bool { return len(g.columns) == 2 && g.key == strings.Join(words(name), "") }},
		{each, func(g group) bool { return strconv.Itoa(g.columns[0].index+1) == name }},
	} {
		found := slices.DeleteFunc(slices.Clone(way.among), func(g group) bool { return name == "" || !way.matches(g) })
		if len(found) > 1 {
			return group{}, calledAlike(found[0].columns[0], found[1].columns[0])
		}
		if len(found) == 1 {
			return found[0], nil
		}
	}
	base, unit, _ := strings.Cut(name, "[")
	if !slices.Contains([]string{"deg]", "rad]", "db]", "mag]"}, strings.ToLower(unit)) {
		return group{}, fmt.Errorf("there is no column %s; "+setting.Columns+" by name or by number from 1, from among %s",
			literal.Quote(name), listed(columns))
	}
	g, err := pick(columns, strings.TrimSpace(base))
	if err == nil {
		last := &g.columns[len(g.columns)-1]
		last.name = cmp.Or(key(last.name), last.String()) + " [" + unit
	}
	return g, err
}

func calledAlike(first, second column) error {
	return fmt.Errorf("columns %d and %d are both called %v; "+setting.Columns+" by number", first.index+1, second.index+1, first)
}
