package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/argand/argand/internal/literal"
)

// delimited gives the rows of CSV, TSV and columns parted by spaces.
type delimited struct {
	lines     *lineReader
	separator separator
	cells     []string

	heading     []string // skipped where it comes again, as it does in files that were joined
	width       int
	leastWidth  int   // a row may leave out the text at its end, but no number: the rest would have moved
	read        []int // the columns that are read
	labels      []int // those that may name a row
	firstIsText bool  // so a comment's mark could start its cell
	started     bool  // a header or a row has been seen
	begun       bool  // by an analyser's BEGIN, so an END must come
}

func (t *textSource) openDelimited(lines *lineReader, options Options) (opened, error) {
	s, sample, stated := cutSeparatorLine(lines.ahead)
	if !stated {
		s = chooseSeparator(sample, t.decimals.chosen)
	}
	o, err := findOutline(sampleRows(sample, s), s, options)
	if err != nil {
		return opened{}, err
	}
	l, err := chooseLayout(o.columns, options)
	if err != nil {
		return opened{}, err
	}
	lines.ahead = slices.DeleteFunc(sample, func(l line) bool { return l.number < o.data[0].number })
	d := newDelimited(lines, s, o, l)
	if t.records = d.next; s == ';' {
		t.decimals.usual = 0
	}
	for _, index := range d.read {
		for _, cell := range cellsOf(o.data, index) {
			t.decimals.observeCell(cell)
		}
	}
	if titles := slices.DeleteFunc(o.titles, func(r sampleRow) bool { return r.isComment || isBegin(r) }); len(titles) > 0 {
		l.notes = slices.Insert(l.notes, 0, fmt.Sprintf("skipped %s above the data, from row %d: %s",
			counted(len(titles), "row"), titles[0].number, literal.Quote(strings.Trim(titles[0].text, ",;\t "))))
	}
	return opened{layout: l}, nil
}

func isBegin(r sampleRow) bool { return strings.HasPrefix(strings.TrimLeft(r.text, `"`), "BEGIN ") }

func newDelimited(lines *lineReader, s separator, o outline, l layout) *delimited {
	d := &delimited{lines: lines, separator: s, width: len(o.columns), started: len(o.heading) > 0, begun: slices.ContainsFunc(o.titles, isBegin)}
	for _, row := range o.heading {
		d.heading = append(d.heading, row.text)
	}
	for _, s := range l.slots() {
		d.read, d.leastWidth = append(d.read, s.index), max(d.leastWidth, s.index+1)
	}
	for _, c := range o.columns {
		if c.isNumeric() {
			d.leastWidth = max(d.leastWidth, c.index+1)
		}
		// A column of numbers that is not read may yet have "Total" at its foot.
		if !slices.Contains(d.read, c.index) {
			d.labels = append(d.labels, c.index)
		}
	}
	d.firstIsText = o.columns[0].holds < reals
	return d
}

func (d *delimited) next() (uint64, []string, error) {
	for {
		l, err := d.lines.next()
		if errors.Is(err, io.EOF) && d.begun {
			err = errors.New("the file has a BEGIN and no END, so it may be cut short; if it is whole, add the line END")
		}
		if err != nil {
			return 0, nil, err
		}
		_, isComment := cutComment(l.text)
		switch {
		case slices.Contains(d.heading, l.text):
			continue
		case strings.Trim(l.text, "\",; \t") == "END":
			return 0, nil, d.end(l)
		case isComment && d.couldBeRow(l):
			return 0, nil, place{row: l.number}.wrap(fmt.Errorf("%s may be a comment or a row; remove it or, if it is a row, put its first cell in quotes", literal.Quote(l.text)))
		case isComment:
			continue
		// In a wider table such a row only parts the others, but here it is how pandas writes a complex NaN.
		case l.emptyAbove > 0 && d.started && d.width == 2:
			return 0, nil, place{row: l.emptyAbove}.wrap(errors.New("the cells are empty; write numbers or nan, or remove the row"))
		}
		if d.cells, err = d.separator.record(l, d.lines, d.cells); err != nil {
			return 0, nil, err
		}
		d.started = true
		if err := d.check(l); err != nil {
			return 0, nil, place{row: l.number}.wrap(err)
		}
		return l.number, d.cells, nil
	}
}

func (d *delimited) hasWidth() bool {
	return len(d.cells) >= d.leastWidth && (len(d.cells) <= d.width || filled(d.cells[d.width:]) == 0)
}

// couldBeRow reports whether a line such as "#2,5" is a good row as it stands, with the mark as the start of a label.
func (d *delimited) couldBeRow(l line) bool {
	d.cells, _ = d.separator.split(l.text, d.cells)
	return d.firstIsText && d.hasWidth() && !slices.ContainsFunc(d.read, func(index int) bool { return !isNumber(d.cells[index]) })
}

// summaries are the labels that a spreadsheet, or a person, gives to a row that sums up the others.
var summaries = []string{"total", "totals", "subtotal", "grand total", "sum", "mean", "average", "summe", "gesamt"}

func (d *delimited) check(l line) error {
	if !d.hasWidth() {
		advice := "complete the row, or start it with # if it is no data"
		if len(d.cells) > d.width {
			advice = "remove the extra ones, or start the row with # if it is no data"
			if d.separator == ',' {
				advice = "a number with a comma in it needs quotes, or semicolons between the cells"
			}
		}
		return fmt.Errorf("%s has %s, and the table %s; %s", literal.Quote(l.text), counted(len(d.cells), "cell"), counted(d.width, "column"), advice)
	}
	for _, index := range d.labels {
		if index >= len(d.cells) || d.cells[index] < "A" {
			continue
		}
		label := strings.TrimRight(d.cells[index], ": ")
		if slices.ContainsFunc(summaries, func(summary string) bool { return strings.EqualFold(label, summary) }) {
			return fmt.Errorf("%s may sum up the other rows; remove the row or, if it is data, give it another label", literal.Quote(label))
		}
	}
	return nil
}

// end returns io.EOF if nothing but comments follows an analyser's END.
func (d *delimited) end(end line) error {
	for {
		l, err := d.lines.next()
		if err != nil {
			return err
		}
		if _, isComment := cutComment(l.text); !isComment {
			return place{row: l.number}.wrap(fmt.Errorf("%s follows the END in row %d; put each block in a file of its own", literal.Quote(l.text), end.number))
		}
	}
}
