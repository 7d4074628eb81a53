package table

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/setting"
)

// touchstone gives the rows of a Touchstone 1 file: for each frequency, a pair of numbers for each pair of ports.
type touchstone struct {
	lines     *lineReader
	options   optionLine
	ports     int
	cells     []string
	frequency float64 // of the latest row
}

// An optionLine is what "# GHz S MA R 50" says of the pairs.
type optionLine struct{ parameter, form string }

// parseOptionLine also reports whether the line says enough to be nothing else: "# Hz dB" may be a header.
func parseOptionLine(text string) (o optionLine, valid, telling bool) {
	rest, valid := strings.CutPrefix(strings.TrimSpace(withoutRemark(text)), "#")
	o, tokens := optionLine{"S", "MA"}, strings.Fields(strings.ToUpper(rest))
	for i, token := range tokens {
		switch _, err := strconv.ParseFloat(strings.Replace(token, ",", ".", 1), 64); {
		case slices.Contains([]string{"S", "Y", "Z", "H", "G"}, token):
			o.parameter = token
		case slices.Contains([]string{"RI", "MA", "DB"}, token):
			o.form, telling = token, token != "DB" && len(tokens) > 1 || len(tokens) > 2
		case err == nil && i > 0 && tokens[i-1] == "R":
			telling = true
		case !slices.Contains([]string{"HZ", "KHZ", "MHZ", "GHZ", "THZ", "R"}, token):
			valid = false
		}
	}
	return o, valid, valid && telling
}

func isOptionLine(text string) bool {
	_, valid, _ := parseOptionLine(text)
	return valid
}

func withoutRemark(text string) string {
	text, _, _ = strings.Cut(text, "!")
	return text
}

// portsOf returns the 2 of .s2p, or 0.
func portsOf(name string) int {
	kind := extension(name)
	if len(kind) < len(".s1p") || !strings.Contains("syzhg", kind[1:2]) || !strings.HasSuffix(kind, "p") {
		return 0
	}
	ports, _ := strconv.ParseUint(kind[2:len(kind)-1], 10, 16)
	return int(ports)
}

func isTouchstone(name string, sample []line) bool {
	for _, l := range sample {
		if text := strings.TrimSpace(withoutRemark(l.text)); text != "" {
			_, _, telling := parseOptionLine(text)
			return portsOf(name) > 0 || telling || isVersionLine(text)
		}
	}
	return false
}

func isVersionLine(text string) bool { return strings.HasPrefix(strings.ToLower(text), "[version]") }

func (t *textSource) openTouchstone(lines *lineReader, options Options) (opened, error) {
	lines.ahead = slices.DeleteFunc(lines.ahead, func(l line) bool { return strings.TrimSpace(withoutRemark(l.text)) == "" })
	first := lines.ahead[0]
	stated, valid, _ := parseOptionLine(first.text)
	s := &touchstone{lines: lines, options: stated, ports: portsOf(options.Name), frequency: math.Inf(-1)}
	switch {
	case isVersionLine(strings.TrimSpace(first.text)):
		return opened{}, errors.New("this is Touchstone 2, and only version 1 is read; save it as that")
	case !valid:
		return opened{}, place{row: first.number}.wrap(fmt.Errorf(`%s should be Touchstone's option line, such as "# GHz S MA R 50"`, literal.Quote(first.text)))
	}
	data := slices.DeleteFunc(slices.Clone(lines.ahead), func(l line) bool { return isOptionLine(l.text) })
	if len(data) == 0 {
		return opened{}, errors.New("found no rows of numbers")
	}
	if s.ports == 0 {
		s.ports = portsShown(data)
	}
	if s.ports == 0 || s.width() > MaxColumns {
		return opened{}, place{row: data[0].number}.wrap(errors.New("this is not a frequency and the pairs of 1 to 22 ports; name the file for its ports, as in .s2p"))
	}
	for _, l := range data {
		for _, cell := range cellsOfLine(l) {
			t.decimals.observeCell(cell)
		}
	}
	l, err := chooseLayout(s.columns(), options)
	if err != nil && len(options.Columns) == 0 {
		err = fmt.Errorf("the file has %s; %s. To say which, "+setting.Columns+" by name, such as %s11", counted(s.ports*s.ports, "complex parameter"), needs(options.Fields), s.options.parameter)
	}
	t.records = s.next
	return opened{layout: l}, err
}

func cellsOfLine(l line) []string { return strings.Fields(withoutRemark(l.text)) }

// portsShown counts the ports of a file without an extension. Only a line that starts with a frequency has an odd
// number of cells.
func portsShown(data []line) int {
	cells := len(cellsOfLine(data[0]))
	for _, l := range data[1:] {
		n := len(cellsOfLine(l))
		if n%2 == 1 {
			break
		}
		cells += n
	}
	if ports := int(math.Sqrt(float64(cells / 2))); 1+2*ports*ports == cells {
		return ports
	}
	return 0
}

func (s *touchstone) width() int { return 1 + 2*s.ports*s.ports }

func (s *touchstone) columns() []column {
	parts := map[string][2]string{"RI": {"re", "im"}, "MA": {"mag", "deg"}, "DB": {"dB", "deg"}}[s.options.form]
	columns := []column{{name: "freq", holds: reals, isIndex: true}}
	for n := range s.ports * s.ports {
		// The matrix is written by rows, except that for two ports it is S11, S21, S12, S22.
		i, j := n/s.ports+1, n%s.ports+1
		if s.ports == 2 {
			i, j = j, i
		}
		name := fmt.Sprintf("%s%d%d", s.options.parameter, i, j)
		if s.ports > 9 {
			name = fmt.Sprintf("%s%02d%02d", s.options.parameter, i, j)
		}
		for _, part := range parts {
			columns = append(columns, column{index: len(columns), name: name + "_" + part, holds: reals, hasNumbers: true})
		}
	}
	return columns
}

// nextLine returns the next line that has cells.
func (s *touchstone) nextLine() (line, []string, error) {
	for {
		l, err := s.lines.next()
		if err != nil {
			return l, nil, err
		}
		switch cells := cellsOfLine(l); {
		case len(cells) == 0:
		case cells[0][0] != '#':
			return l, cells, nil
		default:
			if o, valid, _ := parseOptionLine(l.text); !valid || o != s.options {
				return l, nil, place{row: l.number}.wrap(errors.New("this option line is not the same as the first; put each network in a file of its own"))
			}
		}
	}
}

// noiseCells is the width of a row of noise parameters, which may follow the rows of two ports.
const noiseCells = 5

func (s *touchstone) next() (uint64, []string, error) {
	first, cells, err := s.nextLine()
	if err != nil {
		return 0, nil, err
	}
	frequency, err := strconv.ParseFloat(strings.Replace(cells[0], ",", ".", 1), 64)
	if err != nil {
		return 0, nil, place{first.number, "freq"}.wrap(literal.Explain(cells[0], false))
	}
	// Nothing marks the noise block but that its frequencies start again.
	if s.ports == 2 && len(cells) == noiseCells && frequency <= s.frequency {
		return 0, nil, s.skipNoise(first)
	}
	s.frequency, s.cells = frequency, append(s.cells[:0], cells...)
	for len(s.cells) < s.width() {
		_, cells, err := s.nextLine()
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, nil, err
		}
		// No pair is split between lines, so an odd number of cells is the next frequency's.
		if err != nil || len(cells)%2 == 1 {
			break
		}
		s.cells = append(s.cells, cells...)
	}
	if len(s.cells) != s.width() {
		return 0, nil, place{row: first.number}.wrap(fmt.Errorf("this frequency has %s, and one of %s has %d; complete the row, or name the file for its ports",
			counted(len(s.cells)-1, "number"), counted(s.ports, "port"), s.width()-1))
	}
	return first.number, s.cells, nil
}

// skipNoise returns io.EOF if the rest of the file is noise parameters.
func (s *touchstone) skipNoise(first line) error {
	for {
		l, cells, err := s.nextLine()
		if err != nil {
			return err
		}
		if len(cells) != noiseCells {
			return place{row: l.number}.wrap(fmt.Errorf("this has %s, but noise parameters began in row %d, and a row of those has %d",
				counted(len(cells), "number"), first.number, noiseCells))
		}
	}
}
