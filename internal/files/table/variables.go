package table

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/argand/argand/internal/files/setting"
)

// Variables returns the fields of a formula's variables. Each goes by its own name alone, since any other might be that of
// another variable.
func Variables(names []string, isComplex []bool) (fields []Field) {
	for i, name := range names {
		f := Field{Name: name, Names: []string{name + "_re," + name + "_im", strings.ToLower(name), stemFor(name)}, Complex: isComplex[i], isVariable: true}
		if len(names) == 1 && f.Complex {
			f.Names = append(f.Names, "")
		}
		fields = append(fields, f)
	}
	return fields
}

// stemFor returns the key of a pair of columns that are named as the parts of this.
func stemFor(name string) string { return strings.Join(words(name), "") }

// variableNamed returns the index of the variable with just this name, or −1.
func variableNamed(fields []Field, name string) int {
	return slices.IndexFunc(fields, func(f Field) bool { return f.isVariable && f.Name == name })
}

// variablesLayout finds a formula's variables by name. Its layout is empty if the columns are to be taken in another way:
// where they have no names, or where the only variable is not among them.
func variablesLayout(columns []column, fields []Field) (l layout, err error) {
	variables := required(fields)
	var missing []string
	for _, f := range variables {
		found := namesakes(columns, f, variables)
		switch {
		case len(found) == 0:
			missing = append(missing, f.Name)
		case len(found) > 1:
			return l, fmt.Errorf("the names fit two readings: %v; or %v. To settle it, "+setting.Columns, layout{}.with(f, found[0]), layout{}.with(f, found[1]))
		case slices.ContainsFunc(found[0].columns, l.reads):
			return l, fmt.Errorf("the names fit both %v and %v; "+setting.Columns, l, layout{}.with(f, found[0]))
		default:
			l = l.with(f, found[0])
		}
	}
	if missing != nil {
		// numpy.savez numbers the arrays that were given no name.
		isNamed := func(c column) bool { return c.isNumeric() && c.name != "" && c.name != fmt.Sprint("arr_", c.index) }
		if len(variables) == 1 || l.fields == nil && !slices.ContainsFunc(columns, isNamed) {
			return layout{}, nil
		}
		return l, fmt.Errorf("no column is named for %s; the columns are %s, and %s. Rename them, or "+setting.Columns+" in that order",
			strings.Join(missing, ", "), listed(columns), needs(fields))
	}
	unread := unreadNumbers(columns, withResults(l, columns, fields))
	for i, g := range l.groups {
		f := l.fields[i]
		mayBeItsPart := func(c column) bool {
			h, isHalf := halfOf(c)
			return isHalf && h.stem == stemFor(f.Name) || !slices.ContainsFunc(l.groups, group.isComplex)
		}
		if at := slices.IndexFunc(unread, mayBeItsPart); at >= 0 && f.Complex && !g.isComplex() {
			return l, fmt.Errorf("%s is complex and its column is real, so column %v may be a part of it; "+
				"if %[1]s has no other part, "+setting.Real+"; or call its parts %[3]s, or "+setting.Columns, f.Name, unread[at], f.Names[0])
		}
	}
	return withOptional(l, columns, fields)
}

var notInNames = regexp.MustCompile(`[^\pL\pN]+`)

// namesakes returns the groups that are named for a variable. Letter case counts where it tells two of them apart, or two
// variables.
func namesakes(columns []column, f Field, variables []Field) []group {
	spaced := func(name string) string { return " " + notInNames.ReplaceAllString(name, " ") + " " }
	inItsCase := slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return !strings.Contains(spaced(withoutUnit(c.name)), spaced(f.Name)) && c.name != f.Name
	})
	found := groupsNamed(inItsCase, f, variables)
	if found != nil || slices.ContainsFunc(variables, func(v Field) bool { return v.Name != f.Name && strings.EqualFold(v.Name, f.Name) }) {
		return found
	}
	return groupsNamed(columns, f, variables)
}

func groupsNamed(columns []column, f Field, variables []Field) (found []group) {
	name := strings.ToLower(f.Name)
	// Columns such as xr and xi are no pair if they are variables themselves.
	free := slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return slices.ContainsFunc(variables, func(v Field) bool { return v.Name != f.Name && strings.EqualFold(v.Name, c.name) })
	})
	isNamed := func(g group) bool { return len(g.columns) == 2 && g.key == stemFor(f.Name) && g.key != "" }
	pairs := slices.DeleteFunc(grouped(free), func(g group) bool { return !isNamed(g) })
	// The plainest spelling holds even for a variable whose own name is that of a part.
	if re, im := called(free, name+"_re"), called(free, name+"_im"); len(pairs) == 0 && len(re) == 1 && len(im) == 1 {
		pairs = []group{{columns: []column{re[0], im[0]}, key: name}}
	}
	for _, c := range columns {
		if key(c.name) == name && !slices.ContainsFunc(pairs, func(g group) bool { return slices.Contains(g.columns, c) }) {
			found = append(found, single(c))
		}
	}
	if f.Complex {
		found = append(found, pairs...)
	}
	// A magnitude and an angle beside the number itself only repeat it.
	if slices.ContainsFunc(found, func(g group) bool { return g.isComplex() && !g.isPolar }) {
		found = slices.DeleteFunc(found, func(g group) bool { return g.isPolar })
	}
	return found
}

// misplacedFile refuses a file that is named after one variable, and stands in the place of another.
func misplacedFile(files []File, fields []Field) error {
	for i, file := range files {
		if own := variableNamed(fields, strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))); own >= 0 && own != i && files[own].Name != file.Name {
			return fmt.Errorf("%s stands where %s is read, as the variables go in alphabetical order unless a head such as f(y, x) = lists them; "+
				"reorder the files, or rename them", file.Name, fields[i].Name)
		}
	}
	return nil
}
