package main

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
)

// A page gathers a command's text, so that it is printed whole or not at all.
type page struct{ bytes.Buffer }

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *page) print(cmd *cobra.Command) error {
	_, err := p.WriteTo(cmd.OutOrStdout())
	return err
}

var terminalStyle = regexp.MustCompile("\x1b\\[[0-9;]*m")

func shownWidth(text string) int {
	return utf8.RuneCountInString(terminalStyle.ReplaceAllString(text, ""))
}

// table sets rows in columns. The alignment has an l or an r for each column.
func (p *page) table(indent, alignment string, rows [][]string) {
	widths := make([]int, len(alignment))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], shownWidth(cell))
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-shownWidth(cell))
			if cells[i] = cell + padding; alignment[i] == 'r' {
				cells[i] = padding + cell
			}
		}
		p.line("%s", strings.TrimRight(indent+strings.Join(cells, "  "), " "))
	}
}

// percent writes a share to three digits. Only none is 0, and only all is 100%.
func percent(share float64) string {
	switch {
	case share == 0:
		return "0"
	case share == 1:
		return "100%"
	case share >= 0.9995:
		return ">99.9%"
	}
	return fmt.Sprintf("%#.3g%%", 100*share)
}

// grouped writes a count with commas.
func grouped(count uint64) string {
	if count < 1000 {
		return fmt.Sprint(count)
	}
	return fmt.Sprintf("%s,%03d", grouped(count/1000), count%1000)
}
