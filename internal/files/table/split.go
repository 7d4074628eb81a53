package table

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/argand/argand/internal/files/literal"
)

// A separator parts the cells of a line. Quotes hide it, and so do brackets, as in C++'s (re,im); encoding/csv knows
// neither those nor runs of spaces.
type separator byte

// spaces stands for any run of spaces and tabs.
const spaces separator = ' '

// record splits the row that starts at first, taking more lines while a quoted cell is open.
func (s separator) record(first line, more *lineReader, cells []string) ([]string, error) {
	const mostLines = 100
	text := first.text
	cells, open := s.split(text, cells)
	for range mostLines {
		if !open || len(text) > MaxLine {
			break
		}
		next, err := more.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		text += "\n" + next.text
		cells, open = s.split(text, cells)
	}
	switch {
	case open:
		return nil, place{row: first.number}.wrap(errors.New(`a cell opens with " and is not closed`))
	case len(cells) > MaxColumns:
		return nil, place{row: first.number}.wrap(fmt.Errorf("the row has more than the limit of %d columns", MaxColumns))
	}
	return cells, nil
}

// split returns the cells of text, trimmed and unquoted, in the storage of cells. It stops one past the limit.
func (s separator) split(text string, cells []string) (_ []string, openQuote bool) {
	cells = cells[:0]
	text = withoutListBrackets(text)
	for more := true; more && len(cells) <= MaxColumns; {
		text = s.skipPadding(text)
		if s == spaces && (text == "" || len(cells) > 0 && text[0] == '#' && !startsWithErrorCell(text)) {
			break
		}
		cell, rest, quoted, open := s.cutQuoted(text)
		if !quoted {
			end := s.cellEnd(text)
			cell, rest = text[:end], text[end:]
		}
		cells, openQuote = append(cells, strings.TrimSpace(cell)), openQuote || open
		if more = rest != "" && !startsRemark(rest); more {
			text = rest[1:]
		}
	}
	return cells, openQuote
}

// withoutListBrackets unwraps a row that was printed as a list: [1, 2, 3, 4], but not a row of units: [V],[A]
func withoutListBrackets(text string) string {
	if inner := strings.TrimLeft(text, " "); !strings.Contains(strings.TrimLeft(inner, "["), "[") && strings.HasPrefix(inner, "[") && strings.HasSuffix(strings.TrimRight(inner, ", "), "]") {
		return strings.TrimRight(strings.TrimLeft(inner, "["), "], ")
	}
	return text
}

func (s separator) skipPadding(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t' && s != '\t') {
		text = text[1:]
	}
	return text
}

func (s separator) isAt(text string) bool {
	return text[0] == byte(s) || s == spaces && text[0] == '\t'
}

func startsRemark(text string) bool { return strings.HasPrefix(text, " # ") }

// cutQuoted reads a cell in quotes. One that goes on after its closing quote is not quoted, but merely starts with one;
// except that a network analyser names a column "A,1"(REAL).
func (s separator) cutQuoted(text string) (cell, rest string, quoted, open bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", "", false, false
	}
	for end := 1; end < len(text); end++ {
		if text[end] != '"' {
			continue
		}
		if strings.HasPrefix(text[end+1:], `"`) {
			end++
			continue
		}
		cell, rest = strings.ReplaceAll(text[1:end], `""`, `"`), text[end+1:]
		if strings.HasPrefix(rest, "(") {
			length := s.cellEnd(rest)
			cell, rest = cell+rest[:length], rest[length:]
		}
		if s != spaces && !startsRemark(rest) {
			rest = s.skipPadding(rest)
		}
		return cell, rest, rest == "" || s.isAt(rest) || startsRemark(rest), false
	}
	return "", "", false, true
}

func (s separator) cellEnd(text string) int {
	mayClose := true
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '(' && mayClose:
			length := strings.IndexByte(text[i:], ')')
			i, mayClose = i+max(length, 0), length >= 0
		case c == '{':
			// Braces in a label or round a whole row hide nothing.
			ahead := text[i:min(len(text), i+longestBraces)]
			if pair := ahead[:strings.IndexByte(ahead, '}')+1]; isLiteral(pair) {
				i += len(pair) - 1
			}
		case c == ' ' && startsRemark(text[i:]):
			return i
		case s.isAt(text[i:]):
			if s != spaces {
				return i
			}
			// MATLAB and Julia write 1 + 2i, in a file that is parted by spaces too.
			sign := s.skipPadding(text[i:])
			if !strings.HasPrefix(sign, "+ ") && !strings.HasPrefix(sign, "- ") {
				return i
			}
			i = len(text) - len(s.skipPadding(sign[1:])) - 1
		}
	}
	return len(text)
}

// longestBraces bounds the search for a closing brace, which a line of opening ones would make quadratic.
const longestBraces = 256

func isLiteral(text string) bool {
	_, ok := literal.Scan(text)
	return ok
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
