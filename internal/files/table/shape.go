package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/files/literal"
)

// A shape is what the first rows of a text file show: where the data starts, and what its columns are.
type shape struct {
	header  *sampleRow  // nil if there is none
	data    []sampleRow // the rest of the sample, from the first row of data on
	columns []column
	notes   []string
}

// findShape reports false if the rows hold no numbers.
func findShape(rows []sampleRow, s separator, options Options) (shape, bool) {
	width := typical(rows, func(r sampleRow) int { return len(r.cells) })
	numbers := typical(rows, func(r sampleRow) int { return r.numbers })
	numbered := len(rows) > 1 && isNumberedHeader(rows[0], rows[1])
	if numbered {
		rows[0].cells, rows[0].numbers = make([]string, len(rows[0].cells)), 0
	}
	certain := slices.IndexFunc(rows, func(r sampleRow) bool {
		return !r.isComment && 2*r.numbers > numbers && (r.words == 0 || len(r.cells) == width || r.numbers > r.words)
	})
	if certain < 0 {
		return shape{}, false
	}

	var sh shape
	header := 0
	if !numbered {
		header = chooseHeader(rows[:certain], width, s, options)
	}
	if header >= 0 {
		sh.header = &rows[header]
	}
	// A row that may be mistyped data is read as data, so that it gets an error and is not passed over as a title.
	start := header + 1
	for ; start < certain; start++ {
		if r := rows[start]; !r.isComment && r.numbers > 0 && (r.numbers >= r.words || len(r.cells) == width) {
			break
		}
	}
	sh.data = rows[start:]
	sh.describeColumns(width, s)
	sh.noteSkipped(rows[:start])
	if first := sh.data[0]; sh.header == nil && countsUp(first.cells, 0) {
		sh.notes = append(sh.notes, fmt.Sprintf("row %d was read as data; remove it if it only numbers the columns, as pandas does", first.number))
	}
	return sh, true
}

// isNumberedHeader recognises ",0,1,2,3", which pandas writes above a frame whose columns have no names.
func isNumberedHeader(row, next sampleRow) bool {
	return !row.isComment && len(row.cells) > 0 && len(next.cells) > 0 && row.cells[0] == "" && next.cells[0] != "" &&
		(countsUp(row.cells[1:], 0) || slices.Equal(row.cells[1:], []string{"0"}))
}

// chooseHeader returns the row with the most known names or else the last that fits the table, or -1.
func chooseHeader(rows []sampleRow, width int, s separator, options Options) int {
	best, mostKnown := -1, 0
	for i, row := range rows {
		known := 0
		for _, cell := range row.cells {
			if isKnownName(cell, options) {
				known++
			}
		}
		names := filled(row.cells)
		fits := len(row.cells) == width
		switch {
		case row.numbers >= max(known, 1):
			fits = false
		case known == names && names >= 2 && (!row.isComment || len(row.cells) == width-1):
			fits = true
		case row.isComment:
			fits = fits && known > 0 && 2*known >= names
		case s != spaces:
			// A title in a spreadsheet is padded to the table's width.
			fits = fits && (known > 0 || 2*names >= width) || known >= 2 || len(row.cells) == width-1 && names >= 2
		default:
			fits = fits || len(row.cells) == width-1 && strings.HasPrefix(row.text, `"`)
		}
		if fits && known >= mostKnown {
			best, mostKnown = i, known
		}
	}
	return best
}

func (sh *shape) describeColumns(width int, s separator) {
	var names []string
	if sh.header != nil {
		names = sh.header.cells
		if len(names) == width-1 && sh.startsWithRowNames(s) {
			names = append([]string{""}, names...)
		}
		width = len(names)
	}
	for i := range width {
		c := column{index: i, holds: contents(sh.data, i)}
		if names != nil {
			c.name = names[i]
			// Only leading columns can be an index, and a header that names nothing has just one.
			c.isIndex = isIndexName(c.name) && (i == 0 || c.name != "" || sh.columns[i-1].isIndex && filled(names) > 0)
		}
		sh.columns = append(sh.columns, c)
	}
}

// startsWithRowNames reports whether the first column can be one that the header leaves out, as R's write.table does.
// Between commas a bare number will not do: it may be the first half of 1,5.
func (sh *shape) startsWithRowNames(s separator) bool {
	var firsts []string
	for _, row := range sh.data {
		if !row.isComment && len(row.cells) > 0 {
			firsts = append(firsts, row.cells[0])
		}
	}
	quoted := strings.HasPrefix(sh.data[0].text, `"`) && !strings.HasSuffix(sh.data[0].text, `"`)
	return quoted && strings.HasPrefix(sh.header.text, `"`) || contents(sh.data, 0) == labels ||
		s != ',' && (countsUp(firsts, 0) || countsUp(firsts, 1))
}

func (sh *shape) noteSkipped(above []sampleRow) {
	var skipped []sampleRow
	for i, row := range above {
		if !row.isComment && &above[i] != sh.header {
			skipped = append(skipped, row)
		}
	}
	if len(skipped) > 0 {
		sh.notes = append(sh.notes, fmt.Sprintf("skipped %s above the data, from row %d: %s",
			counted(len(skipped), "row"), skipped[0].number, literal.Quote(strings.Trim(skipped[0].text, ",;\t "))))
	}
}
