package table

import (
	"fmt"
	"strings"

	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/setting"
)

// A mark is a decimal mark. Marks are also flags, so a set of them is a mark too.
type mark uint8

const (
	point mark = 1 << iota
	comma
)

func (m mark) String() string {
	if m == comma {
		return "comma"
	}
	return "point"
}

func parseMark(name string) (mark, error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "":
		return 0, nil
	case "point", "dot", ".":
		return point, nil
	case "comma", ",":
		return comma, nil
	}
	return 0, fmt.Errorf("unknown decimal mark %s; "+setting.Decimal+", point or comma", literal.Quote(name))
}

// A reading is what a cell means. Most cells mean one thing; 1,234 and 1.234 mean one under each decimal mark.
type reading struct {
	number     literal.Number // under a decimal point, if there are two
	underComma literal.Number
	marks      mark // those that it can be read with; none if it shows no mark
}

func readCell(cell string) (r reading, ok bool) {
	if r.number, ok = literal.Scan(cell); ok {
		at := strings.IndexByte(cell, '.')
		if at < 0 || strings.IndexByte(cell, 'x') >= 0 {
			return r, true
		}
		r.marks = point
		if at == len(cell)-len(".000") {
			if r.underComma, ok = ungrouped(cell, ",", "."); ok {
				r.marks |= comma
			}
		}
		return r, true
	}
	underPoint, withPoint := ungrouped(cell, ".", ",")
	underComma, withComma := ungrouped(cell, ",", ".")
	// The comma of single(1,2) parts two arguments, since no language that writes so has a decimal comma.
	isCall := strings.IndexByte(cell, '(') > 0 && !strings.Contains(cell, ";")
	if !withComma && !isCall && !strings.Contains(cell, ".") {
		underComma, withComma = literal.Scan(strings.ReplaceAll(cell, ",", "."))
	}
	switch {
	case withPoint && !strings.ContainsAny(cell, ".,"):
		return reading{number: underPoint}, true
	case withPoint && withComma:
		return reading{underPoint, underComma, point | comma}, true
	case withPoint:
		return reading{number: underPoint, marks: point}, true
	}
	return reading{number: underComma, marks: comma}, withComma
}

// ungrouped reads a real number whose thousands are parted, by thousandsMark or by a space or an apostrophe.
func ungrouped(cell, decimalMark, thousandsMark string) (literal.Number, bool) {
	const digits = "0123456789"
	whole, fraction, hasFraction := strings.Cut(cell, decimalMark)
	unsigned := strings.TrimLeft(whole, "+-−")
	rest := strings.TrimLeft(unsigned, digits)
	if leading := len(unsigned) - len(rest); leading < 1 || leading > 3 || unsigned[0] == '0' || strings.Trim(fraction, digits) != "" {
		return literal.Number{}, false
	}
	for _, parting := range []string{thousandsMark, "\u00a0", "\u202f", "\u2009", "'", "’", " "} {
		// Without a decimal comma, 1 234 is as likely to be two numbers.
		if !strings.HasPrefix(rest, parting) || parting == " " && (decimalMark != "," || !hasFraction) {
			continue
		}
		for group := range strings.SplitSeq(rest[len(parting):], parting) {
			if len(group) != 3 || strings.Trim(group, digits) != "" {
				return literal.Number{}, false
			}
		}
		return literal.Scan(strings.ReplaceAll(whole, parting, "") + "." + fraction)
	}
	return literal.Number{}, false
}

// decimals settles the cells that mean two things, by the user's word or by the file's other cells.
type decimals struct {
	chosen  mark // by the user
	usual   mark // what a lone 1.234 is read with: a point, except between semicolons
	shown   mark // by cells that can be read in one way only
	assumed mark // for some cell that is already read
	first   string
	note    string
}

func (d *decimals) observe(r reading) {
	if r.marks != point|comma {
		d.shown |= r.marks
	}
}

func (d *decimals) observeCell(cell string) {
	if r, ok := readCell(cell); ok {
		d.observe(r)
	}
}

func (d *decimals) resolve(cell string, r reading, row uint64) (literal.Number, error) {
	const wayOut = setting.Decimal + ", point or comma"
	if r.marks != point|comma {
		if d.observe(r); d.assumed != 0 && r.marks != 0 && r.marks != d.assumed {
			return literal.Number{}, fmt.Errorf("%s has a decimal %v, but %s was read with a decimal %v; %s",
				literal.Quote(cell), r.marks, d.first, d.assumed, wayOut)
		}
		return r.number, nil
	}
	written := point
	if strings.Contains(cell, ",") {
		written = comma
	}
	m := d.chosen
	if m == 0 {
		if m = d.shown; m == 0 && written == d.usual {
			m = written
		}
		if m != point && m != comma {
			return literal.Number{}, fmt.Errorf("in %s the %v could be a decimal mark or part the thousands; %s", literal.Quote(cell), written, wayOut)
		}
		if d.assumed == 0 {
			d.assumed, d.first = m, fmt.Sprintf("%s in row %d", literal.Quote(cell), row)
		}
		if m != written && d.note == "" {
			d.note = fmt.Sprintf("the %v in %s (row %d) parts the thousands, since other cells have a decimal %v; to change that, "+setting.Decimal,
				written, literal.Quote(cell), row, m)
		}
	}
	if m == comma {
		return r.underComma, nil
	}
	return r.number, nil
}
