package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/setting"
)

// The checks here choose no reading. Each can only refuse one.

// doubt refuses a table that may be what a program printed about the data, and not the data. Its first row is given.
func (o *outline) doubt(first sampleRow, s separator, options Options) error {
	width := len(o.columns)
	if width > MaxColumns {
		return fmt.Errorf("the table has more than the limit of %d columns", MaxColumns)
	}
	for _, c := range o.columns {
		if cells := cellsOf(o.data, c.index); len(cells) > 0 && isEllipsis(cells[0]) && (c.name == "" || isEllipsis(c.name)) {
			return place{first.number, c.String()}.wrap(fmt.Errorf("%s stands for numbers that were not printed; save them all, as numpy.savetxt does", literal.Quote(cells[0])))
		}
	}
	// pandas numbers what has no name from 0, and writes no float without a point.
	switch left, isDelimited := cellsOf(o.data, 0), width > 1 && s != spaces; {
	case len(o.heading) > 0 || len(left) < 2:
	case countsUp(first.cells, 0) && (isDelimited || !slices.ContainsFunc(left[1:], isWhole)):
		return place{row: first.number}.wrap(fmt.Errorf("%s may be data, or the numbers of the columns as pandas writes them; "+
			"remove the row or, if it is data, write its 0 as 0.0", literal.Quote(first.text)))
	case countsUp(left, 0) && isDelimited && !slices.ContainsFunc(cellsOf(o.data, width-1), isWhole) && len(options.Columns) == 0:
		return errors.New("column 1 may be data, or the numbers of the rows as pandas writes them; add a header, or " + setting.Columns)
	}
	return nil
}

func isEllipsis(cell string) bool { return slices.Contains([]string{"...", "…", "⋯"}, cell) }

func isWhole(cell string) bool { return strings.Trim(cell, "-0123456789") == "" }

// contradiction is the error for a reading by order that gives a field a column with another's name.
func contradiction(l layout, fields []Field) error {
	for i, g := range l.groups {
		if _, matched := pair(g.columns[0], g.columns[len(g.columns)-1]); len(g.columns) == 2 && !matched {
			return fmt.Errorf("columns %v and %v are not named as the two parts of one number; call them re and im, or mag and phase [deg]",
				g.columns[0], g.columns[1])
		}
		// Where every name is the same, as in re,im,re,im, none says which is which.
		if !slices.ContainsFunc(l.groups, func(other group) bool { return other.key != g.key }) && len(l.groups) > 1 {
			continue
		}
		isItsOwn := g.bears(fields[i], append(strings.Fields(fields[i].Own), fields[i].Names...))
		for j, f := range fields {
			clashes := j != i && (g.bears(f, strings.Fields(f.Own)) || !isItsOwn && (g.bears(f, f.Names) || len(f.Name) > 1 && says(g.columns[0], f.Name)))
			if clashes || len(g.columns) == 2 && !isItsOwn && slices.ContainsFunc(g.columns, f.mentions) {
				return fmt.Errorf("by order this would be %v, but the names say otherwise; %s. Rename the columns, or "+setting.Columns, l, needs(fields))
			}
		}
	}
	return nil
}

// missingHalf refuses to take one part for a whole complex number. A column called theta may be a real number, but in a
// sweep a magnitude or an angle is half of something.
func missingHalf(l layout, inSweep bool) error {
	for i, g := range l.groups {
		if _, isLone := g.loneHalf(); l.fields[i].Complex && (isLone || inSweep && !g.isComplex() && isPolarHalf(g.columns[0])) {
			return fmt.Errorf("column %v is one part of a complex number, and the other is missing; add it, or rename the column", g.columns[0])
		}
	}
	return nil
}
