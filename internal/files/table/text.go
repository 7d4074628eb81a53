package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/setting"
)

// textSource reads the numbers in the cells of any kind of text file.
type textSource struct {
	records  records
	decimals decimals
	slots    []slot
}

// records returns the cells of the next row and its number, or io.EOF. The cells are valid until the next call.
type records func() (number uint64, cells []string, err error)

func openText(file io.Reader, options Options) (opened, error) {
	chosen, err := parseMark(options.Decimal)
	if err != nil {
		return opened{}, err
	}
	t, lines := &textSource{decimals: decimals{chosen: chosen, usual: point}}, newLineReader(file)
	sample, err := lines.readAhead()
	if err != nil {
		return opened{}, err
	}
	open := t.openDelimited
	switch {
	case len(sample) > 0 && (isBanner(sample[0].text) || extension(options.Name) == ".mtx"):
		open = t.openMatrixMarket
	case isTouchstone(options.Name, sample):
		open = t.openTouchstone
	}
	o, err := open(lines, options)
	o.source, t.slots = t, o.layout.slots()
	return o, err
}

func (t *textSource) notes() []string {
	return slices.DeleteFunc([]string{t.decimals.note}, func(note string) bool { return note == "" })
}

func (t *textSource) next(row []value) (uint64, error) {
	number, cells, err := t.records()
	if err != nil {
		return 0, err
	}
	return number, t.readCells(number, cells, row)
}

func (t *textSource) readCells(number uint64, cells []string, row []value) error {
	for _, s := range t.slots {
		n, err := t.readNumber(cells[s.index], s, number)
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
		return literal.Number{}, fmt.Errorf("%s could be two parts or one real number; write it in brackets, or "+setting.Decimal+", the comma", literal.Quote(cell))
	}
	return t.decimals.resolve(cell, r, row)
}
