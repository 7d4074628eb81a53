package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/argand/argand/internal/literal"
)

type line struct {
	number uint64
	text   string
	// emptyAbove is the number of a row of two empty cells, such as ",", between this line and the one before; else 0.
	emptyAbove uint64
}

// A lineReader returns the lines that are not blank: first those that were read ahead, then the file's.
type lineReader struct {
	ahead   []line
	scanner *bufio.Scanner // nil if there are only the lines ahead
	scanned uint64
}

var errNotText = errors.New("this is not text, nor a NumPy array; save the table as CSV in UTF-8")

func newLineReader(file io.Reader) *lineReader {
	scanner := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, MaxLine+len("\r\n")), 0)
	scanner.Split(scanAnyLines)
	return &lineReader{scanner: scanner}
}

// scanAnyLines is bufio.ScanLines, but a carriage return ends a line too, as it does in Excel's CSV for the Mac.
func scanAnyLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	advance, token, err = bufio.ScanLines(data, atEOF)
	searched := token
	if advance == 0 && len(data) > 0 {
		searched = data[:len(data)-1] // a last \r may yet be followed by \n
	}
	if end := bytes.IndexByte(searched, '\r'); end >= 0 {
		return end + 1, data[:end], nil
	}
	return advance, token, err
}

func (r *lineReader) next() (line, error) {
	if len(r.ahead) > 0 {
		first := r.ahead[0]
		r.ahead = r.ahead[1:]
		return first, nil
	}
	var emptyAbove uint64
	for r.scanner != nil {
		// After a failed read the scanner hands out what it has, which may be half a row.
		more := r.scanner.Scan()
		r.scanned++
		text := r.scanner.Text()
		switch err := r.scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong), len(text) > MaxLine:
			return line{}, place{row: r.scanned}.wrap(fmt.Errorf("the line is longer than the limit of %d bytes; put each row on a line of its own", MaxLine))
		case err != nil:
			return line{}, err
		case !more:
			r.scanner = nil
		case r.scanned == 1 && strings.IndexByte(text, 0) >= 0:
			return line{}, place{row: r.scanned}.wrap(errNotText)
		case !isBlank(text):
			return line{r.scanned, strings.TrimPrefix(text, "\ufeff"), emptyAbove}, nil // files that were joined keep their marks
		case slices.Contains([]string{",", ";", "\t"}, strings.ReplaceAll(text, `"`, "")):
			emptyAbove = r.scanned
		}
	}
	return line{}, io.EOF
}

// readAhead returns the first lines, which next will return again. Of a long opening comment it keeps only the end,
// and a line that declares the kind of file.
func (r *lineReader) readAhead() ([]line, error) {
	const mostLines, mostBytes, mostComments = 1000, 1 << 20, 16
	var lines []line
	opening := true
	for size := 0; len(lines) < mostLines && size < mostBytes; {
		l, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		lines = append(lines, l)
		_, isComment := cutComment(l.text)
		if opening = opening && isComment; !opening {
			size += len(l.text)
		} else if len(lines) > mostComments {
			dropped := 0
			if isOptionLine(lines[0].text) || isBanner(lines[0].text) {
				dropped = 1
			}
			lines = slices.Delete(lines, dropped, dropped+1)
		}
	}
	r.ahead = lines
	return lines, nil
}

// isBlank is true of what only shapes a table: spaces, bare separators, rules such as |---|---| and code fences.
// It is not true of "", which is how CSV writes the empty cell of a table with one column.
func isBlank(text string) bool {
	text = strings.TrimSpace(text)
	if text != "" && '0' <= text[0] && text[0] <= '9' || text == `""` {
		return false
	}
	return strings.Trim(text, ",;|\"[] \t\x1a\ufeff") == "" || strings.HasPrefix(text, "```") ||
		strings.Trim(text, "-=:|+ \t") == "" && (strings.Contains(text, "---") || strings.Contains(text, "==="))
}

// cutComment returns a comment line without its mark.
func cutComment(text string) (comment string, isComment bool) {
	text = strings.TrimLeft(text, " \t")
	for _, mark := range []string{"#", "%", "//", "!"} {
		if comment, found := strings.CutPrefix(text, mark); found {
			return comment, !startsWithErrorCell(text)
		}
	}
	return "", false
}

// startsWithErrorCell tells a row that opens with #DIV/0! or #N/A from a comment.
func startsWithErrorCell(text string) bool {
	end := strings.IndexAny(text, ",;|\t ")
	if end < 0 {
		return strings.Trim(text, "#") != "" && literal.IsMissing(text)
	}
	// "#### Results" is a heading, and "####,1" a column that was too narrow.
	return literal.IsMissing(text[:end]) && (text[end] != ' ' || strings.Trim(text[:end], "#") != "")
}
