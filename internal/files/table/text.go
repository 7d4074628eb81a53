package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
)

// textSource reads CSV, TSV and columns parted by spaces.
type textSource struct {
	lines     *lineReader
	separator separator
	decimals  decimals
	slots     []slot
	cells     []string

	header     string // skipped where it comes again, as it does in files that were joined
	firstRow   uint64
	width      int
	leastWidth int // a row may leave out the text at its end, but no number: the rest would have moved
	shapeNotes []string
}

func openText(file io.Reader, options Options) (source, layout, error) {
	chosen, err := parseMark(options.Decimal)
	if err != nil {
		return nil, layout{}, err
	}
	t := &textSource{lines: newLineReader(file), decimals: decimals{chosen: chosen}}
	sample, err := t.lines.readAhead()
	if err != nil {
		return nil, layout{}, err
	}
	var stated bool
	if t.separator, sample, stated = cutSeparatorLine(sample); !stated {
		t.separator = chooseSeparator(sample, chosen)
	}
	sh, found := findShape(sampleRows(sample, t.separator), t.separator, options)
	if !found {
		return nil, layout{}, fmt.Errorf("found no rows of numbers; %s", needs(options.Fields))
	}
	if len(sh.columns) > MaxColumns {
		return nil, layout{}, fmt.Errorf("the table has more than the limit of %d columns", MaxColumns)
	}
	l, err := chooseLayout(sh.columns, options)
	if err != nil {
		return nil, layout{}, err
	}
	t.adopt(sh, l)
	t.lines.ahead = slices.DeleteFunc(sample, func(l line) bool { return l.number < t.firstRow })
	return t, l, nil
}

func (t *textSource) adopt(sh shape, l layout) {
	t.slots, t.firstRow, t.width, t.shapeNotes = l.slots(), sh.data[0].number, len(sh.columns), sh.notes
	if sh.header != nil {
		t.header = sh.header.text
	}
	for _, c := range sh.columns {
		if c.isNumeric() {
			t.leastWidth = c.index + 1
		}
	}
	if t.separator != ';' {
		t.decimals.usual = point
	}
	for _, s := range t.slots {
		t.leastWidth = max(t.leastWidth, s.index+1)
		for _, row := range sh.data {
			if row.isComment || s.index >= len(row.cells) {
				continue
			}
			if r, ok := readCell(row.cells[s.index]); ok {
				t.decimals.observe(r)
			}
		}
	}
}

func (t *textSource) format() (fp.Format, bool) { return 0, false }

func (t *textSource) notes() []string {
	if t.decimals.note == "" {
		return slices.Clone(t.shapeNotes)
	}
	return append(slices.Clone(t.shapeNotes), t.decimals.note)
}

func (t *textSource) next(row []value) (uint64, error) {
	for {
		l, err := t.lines.next()
		if err != nil {
			return 0, err
		}
		if _, isComment := cutComment(l.text); isComment || l.text == t.header {
			continue
		}
		if t.cells, err = t.separator.record(l, t.lines, t.cells); err != nil {
			return 0, err
		}
		if len(t.cells) < t.leastWidth || len(t.cells) > t.width && filled(t.cells[t.width:]) > 0 {
			return 0, place{row: l.number}.wrap(t.wrongWidth(l))
		}
		return l.number, t.readCells(l.number, row)
	}
}

func (t *textSource) wrongWidth(l line) error {
	advice := "complete the row, or start it with # if it is no data"
	if len(t.cells) > t.width {
		advice = "remove the extra ones, or start the row with # if it is no data"
		if t.separator == ',' {
			advice = "a number with a comma in it needs quotes, or semicolons between the cells"
		}
	}
	return fmt.Errorf("%s has %s, and the table %s; %s", literal.Quote(l.text), counted(len(t.cells), "cell"), counted(t.width, "column"), advice)
}

func (t *textSource) readCells(number uint64, row []value) error {
	for _, s := range t.slots {
		n, err := t.readNumber(t.cells[s.index], s, number)
		if err != nil {
			return place{number, s.String()}.wrap(err)
		}
		row[0], row = value{digits: n.Re}, row[1:]
		if s.whole {
			row[0], row = value{digits: n.Im}, row[1:]
		}
	}
	return nil
}

func (t *textSource) readNumber(cell string, s slot, row uint64) (literal.Number, error) {
	r, ok := readCell(cell)
	switch {
	case cell == "":
		return literal.Number{}, errors.New("the cell is empty; write a number, or nan")
	case !ok:
		return literal.Number{}, literal.Explain(cell, s.whole)
	case r.number.Complex && !s.whole:
		return literal.Number{}, fmt.Errorf("%s is complex, and this column is read as real numbers", literal.Quote(cell))
	case !r.number.Complex && strings.HasPrefix(cell, "("):
		return literal.Number{}, fmt.Errorf("%s is negative to a spreadsheet and positive to C++; write it without brackets", literal.Quote(cell))
	case r.marks == comma && s.whole && s.holds != complexes && !r.number.Complex && t.decimals.chosen != comma:
		return literal.Number{}, fmt.Errorf("%s could be two parts or one real number; write it in brackets, or pass --decimal comma", literal.Quote(cell))
	}
	return t.decimals.resolve(cell, r, row)
}
