package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/literal"
)

// A sampleRow is one of a file's first rows, from which its shape is learnt.
type sampleRow struct {
	line
	cells     []string
	isComment bool
	numbers   int // cells that are numbers or were meant to be, such as 1.5.2 and #N/A
	words     int // other cells that are not empty
}

// chooseSeparator returns the one under which the lines hold the most numbers, and then the fewest other things.
func chooseSeparator(lines []line, decimal mark) separator {
	const enough = 200
	lines = lines[max(0, len(lines)-enough):]
	best, mostNumbers, fewestOthers := separator(','), -1, 0
	var cells []string
	for _, s := range []separator{'\t', ';', '|', ',', spaces} {
		isUsed := func(l line) bool {
			// Commas can be both separators and decimal marks only with the help of quotes.
			return s == spaces || strings.IndexByte(l.text, byte(s)) >= 0 && (s != ',' || decimal != comma || strings.Contains(l.text, `"`))
		}
		if !slices.ContainsFunc(lines, isUsed) {
			continue
		}
		numbers, others := 0, 0
		for _, l := range lines {
			if _, isComment := cutComment(l.text); isComment {
				continue
			}
			cells, _ = s.split(l.text, cells)
			if found := howMany(cells, isNumber); found > 0 {
				numbers, others = numbers+found, others+filled(cells)-found
			}
		}
		if numbers > mostNumbers || numbers == mostNumbers && others < fewestOthers {
			best, mostNumbers, fewestOthers = s, numbers, others
		}
	}
	return best
}

func sampleRows(lines []line, s separator) []sampleRow {
	var rows []sampleRow
	for reader := (lineReader{ahead: lines}); len(reader.ahead) > 0; {
		row := sampleRow{line: reader.ahead[0]}
		reader.ahead = reader.ahead[1:]
		comment, isComment := cutComment(row.text)
		if row.isComment = isComment; isComment {
			row.cells, _ = s.split(comment, nil)
		} else {
			var err error
			before := reader
			if row.cells, err = s.record(row.line, &reader, nil); err != nil {
				// If this turns out to be a row of data, reading it will report the error.
				reader = before
				row.cells, _ = s.split(row.text, nil)
			}
		}
		row.count()
		rows = append(rows, row)
	}
	return rows
}

func (r *sampleRow) count() {
	r.numbers = howMany(r.cells, looksLikeNumber)
	// i, j and im are numbers among numbers, and names among names.
	if r.numbers < filled(r.cells) {
		r.numbers -= howMany(r.cells, func(cell string) bool {
			return isNumber(cell) && len(cell) <= len("im1") && strings.ContainsAny(cell[:1], "ijIJ") && !strings.EqualFold(cell, "inf")
		})
	}
	r.words = filled(r.cells) - r.numbers
}

func isNumber(cell string) bool {
	_, ok := readCell(cell)
	return ok
}

func looksLikeNumber(cell string) bool { return startsLikeNumber(cell) || isNumber(cell) }

func startsLikeNumber(cell string) bool {
	rest := strings.TrimLeft(cell, `"(+-−.,`)
	return rest != "" && '0' <= rest[0] && rest[0] <= '9' && !strings.HasPrefix(cell, "...") || literal.IsMissing(cell)
}

func howMany(cells []string, is func(string) bool) int {
	return len(cells) - len(slices.DeleteFunc(slices.Clone(cells), is))
}

func filled(cells []string) int { return howMany(cells, func(cell string) bool { return cell != "" }) }

// typical returns the commonest value of a measure, each row counting as often as it has numbers.
func typical(rows []sampleRow, measure func(sampleRow) int) (winner int) {
	votes := map[int]int{}
	for _, row := range rows {
		if m := measure(row); !row.isComment && row.numbers > 0 {
			if votes[m] += row.numbers; votes[m] >= votes[winner] {
				winner = m
			}
		}
	}
	return winner
}

// cellsOf returns the cells of one column that are not empty.
func cellsOf(rows []sampleRow, index int) (cells []string) {
	for _, row := range rows {
		if !row.isComment && index < len(row.cells) && row.cells[index] != "" {
			cells = append(cells, row.cells[index])
		}
	}
	return cells
}

// contents says what most of the cells hold, and whether any is a number.
func contents(cells []string) (holds content, hasNumbers bool) {
	numbers := howMany(cells, looksLikeNumber)
	switch {
	case len(cells) == 0:
		return nothing, false
	case 2*numbers < len(cells):
		return labels, numbers > 0
	case slices.ContainsFunc(cells, func(cell string) bool { r, ok := readCell(cell); return ok && r.number.Complex }):
		return complexes, true
	}
	return reals, true
}

// countsUp reports whether the cells are first, first+1 and so on.
func countsUp(cells []string, first int) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(first+i) {
			return false
		}
	}
	return len(cells) > 0
}
