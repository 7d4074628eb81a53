package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// An outline is what the first rows of delimited text show: where the data starts, and what its columns are.
type outline struct {
	heading []sampleRow // the header, if there is one, and the rows that go with it
	titles  []sampleRow // what is skipped above
	data    []sampleRow // the rest of the sample
	columns []column
}

// findOutline takes every row under the header for data, so that a spoilt one gets an error and is not passed over.
func findOutline(rows []sampleRow, s separator, options Options) (o outline, err error) {
	// Variables such as I and J are numbers too.
	isOther := func(cell string) bool { return variableNamed(options.Fields, cell) < 0 }
	if i := slices.IndexFunc(rows, func(r sampleRow) bool { return r.numbers > 0 }); i >= 0 && !slices.ContainsFunc(rows[i].cells, isOther) {
		rows[i].numbers, rows[i].words = 0, len(rows[i].cells)
	}
	width := typical(rows, func(r sampleRow) int { return len(r.cells) })
	numbers := typical(rows, func(r sampleRow) int { return r.numbers })
	// pandas writes ,0,1,2,3 above a frame whose columns have no names.
	numbered := len(rows) > 1 && len(rows[0].cells) > 1 && rows[0].cells[0] == "" && countsUp(rows[0].cells[1:], 0) && filled(rows[1].cells) == width
	if numbered {
		rows[0].cells, rows[0].numbers = make([]string, len(rows[0].cells)), 0
	}
	certain := slices.IndexFunc(rows, func(r sampleRow) bool {
		return !r.isComment && 2*r.numbers > numbers && (r.words == 0 || len(r.cells) == width || r.numbers > r.words)
	})
	if certain < 0 {
		return o, fmt.Errorf("found no rows of numbers; %s", needs(options.Fields))
	}
	var names []string
	first, start := 0, 0
	if header := chooseHeader(rows[:certain], width, s, options); header >= 0 || numbered {
		names, first, start = namesAround(rows[:certain], max(header, 0))
	} else {
		for i, r := range rows[:certain] {
			if !r.isComment && (r.numbers >= r.words || r.numbers > 0 && len(r.cells) == width) {
				break
			}
			if !r.isComment {
				first, start = i+1, i+1
			}
		}
	}
	o = outline{titles: rows[:first], heading: rows[first:start], data: rows[start:]}
	if len(names) > 0 && len(names) == width-1 && o.startsWithRowNames(s) {
		names = append([]string{""}, names...)
	}
	o.describeColumns(names, width)
	return o, o.doubt(rows[certain], s, options)
}

// chooseHeader returns the row with the most known names, or -1. Of equals that follow one another, it takes the first.
func chooseHeader(rows []sampleRow, width int, s separator, options Options) int {
	isKnown := func(cell string) bool { return isKnownName(cell, options) }
	best, mostKnown := -1, 0
	for i := range rows {
		row := &rows[i]
		// A header is typed by hand, whatever parts the cells below.
		if loose := looseName.FindAllString(strings.Join(row.cells, " "), -1); (len(row.cells) == 1 || s == spaces && len(row.cells) != width) &&
			(2*howMany(loose, isKnown) >= max(len(loose), 1) || len(loose) == width && s == spaces) {
			row.cells = loose
		}
		known, names, cells := howMany(row.cells, isKnown), filled(row.cells), len(row.cells)
		fits := cells == width && known > 0 && 2*known >= names || cells == width-1 && known == names && known >= 2
		if !row.isComment {
			// A title in a spreadsheet is padded to the table's width.
			fits = cells == width && (known > 0 || 2*names >= width) || known >= 2 && (s != spaces || 2*known > names) ||
				cells == width-1 && (s != spaces && names >= 2 || strings.HasPrefix(row.text, `"`) && s == spaces)
		}
		follows := best >= 0 && !rows[best].isComment && row.number == rows[best].number+uint64(i-best) && names <= filled(rows[best].cells)
		if fits && row.numbers < max(known, 1) && (known > mostKnown || known == mostKnown && !follows) {
			best, mostKnown = i, known
		}
	}
	return best
}

// looseName matches a name between any separators, with its unit.
var looseName = regexp.MustCompile(`[^,; \t]+( [(\[][^,; \t]*)?`)

// namesAround joins the header to a row above that spans its columns, as x does re and im, and to a row of units below.
// It returns the names, and the rows from first up to end that they came from.
func namesAround(rows []sampleRow, header int) (names []string, first, end int) {
	names, first, end = slices.Clone(rows[header].cells), header, header+1
	if repeats := len(names) > 2 && slices.Contains(names[2:], names[1]); repeats && header > 0 && len(rows[header-1].cells) == len(names) {
		first--
		over := ""
		for i, cell := range rows[first].cells {
			over = cmp.Or(cell, over)
			names[i] = strings.TrimSpace(over + " " + names[i])
		}
	}
	if end < len(rows) && len(rows[end].cells) == len(names) && isUnits(rows[end].cells) {
		for i, unit := range rows[end].cells {
			if unit = strings.Trim(unit, "[]()"); unit != "" {
				names[i] += " [" + unit + "]"
			}
		}
		end++
	}
	return names, first, end
}

// isUnits reports whether each cell is in brackets, a common unit, empty or a dash. One or two dashes alone may be
// a missing number.
func isUnits(cells []string) bool {
	common := strings.Fields("V A W Hz s m Ω ohm Ohm F H S K dB dBm deg ° rad % a.u.")
	units := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" || cell == "-" })
	return (len(units) > 0 || len(cells) > 2) && !slices.ContainsFunc(units, func(cell string) bool {
		return !strings.ContainsAny(cell[:1], "[(") && !slices.Contains(common, cell) && !slices.Contains(common, strings.TrimLeft(cell, "TGMkmµμunp"))
	})
}

func (o *outline) describeColumns(names []string, width int) {
	for i := range cmp.Or(len(names), width) {
		c := column{index: i}
		if c.holds, c.hasNumbers = contents(cellsOf(o.data, i)); names != nil {
			c.name = names[i]
			// Only leading columns can be an index, and a header that names nothing has just one.
			c.isIndex = isIndexName(c.name) && (i == 0 || c.name != "" || o.columns[i-1].isIndex && filled(names) > 0)
		}
		o.columns = append(o.columns, c)
	}
}

// startsWithRowNames reports whether the first column can be one that the header leaves out, as R's write.table does.
// Between commas a bare number will not do: it may be the first half of 1,5.
func (o *outline) startsWithRowNames(s separator) bool {
	firsts, text := cellsOf(o.data, 0), o.data[0].text
	holds, _ := contents(firsts)
	return strings.HasPrefix(text, `"`) && !strings.HasSuffix(text, `"`) && strings.HasPrefix(o.heading[0].text, `"`) ||
		holds == labels || s != ',' && len(firsts) > 1 && (countsUp(firsts, 0) || countsUp(firsts, 1))
}
