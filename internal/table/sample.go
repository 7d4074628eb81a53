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
			found := 0
			for _, cell := range cells {
				if _, ok := readCell(cell); ok {
					found++
				}
			}
			if found > 0 {
				numbers, others = numbers+found, others+filled(cells)-found
			}
		}
		if numbers > mostNumbers || numbers == mostNumbers && others < fewestOthers {
			best, mostNumbers, fewestOthers = s, numbers, others
		}
	}
	return best
}

// cutSeparatorLine obeys Excel's first line "sep=;".
func cutSeparatorLine(lines []line) (s separator, rest []line, found bool) {
	if len(lines) > 0 {
		named, found := strings.CutPrefix(strings.ToLower(strings.Trim(lines[0].text, `" `)), "sep=")
		if found && len(named) == 1 {
			return separator(named[0]), lines[1:], true
		}
	}
	return 0, lines, false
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
	units := 0
	for _, cell := range r.cells {
		switch {
		case cell == "":
		case startsLikeNumber(cell):
			r.numbers++
		default:
			reading, ok := readCell(cell)
			switch {
			case !ok:
				r.words++
			case reading.number.Complex && len(cell) <= len("im1"):
				units++
			default:
				r.numbers++
			}
		}
	}
	// i, j and im are numbers among numbers, and names among names.
	if r.words > 0 {
		r.words += units
	} else {
		r.numbers += units
	}
}

func startsLikeNumber(cell string) bool {
	rest := strings.TrimLeft(cell, `"(+-−.,`)
	return rest != "" && '0' <= rest[0] && rest[0] <= '9' && !strings.HasPrefix(cell, "...") || literal.IsMissing(cell)
}

func filled(cells []string) int {
	n := 0
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// typical returns the commonest value of a measure, each row counting as often as it has numbers.
func typical(rows []sampleRow, measure func(sampleRow) int) int {
	votes, winner := map[int]int{}, 0
	for _, row := range rows {
		if row.isComment || row.numbers == 0 {
			continue
		}
		m := measure(row)
		if votes[m] += row.numbers; votes[m] >= votes[winner] {
			winner = m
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
	numbers, holds := 0, reals
	for _, cell := range cells {
		r, ok := readCell(cell)
		if ok && r.number.Complex {
			holds = complexes
		}
		if ok || startsLikeNumber(cell) {
			numbers++
		}
	}
	switch {
	case len(cells) == 0:
		holds = nothing
	case 2*numbers < len(cells):
		holds = labels
	}
	return holds, numbers > 0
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
