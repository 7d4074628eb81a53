//go:build js && wasm

package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/files/table"
	"github.com/argand/argand/internal/study/cases"
	"github.com/argand/argand/internal/subject/kit"
	"github.com/argand/argand/wasm/internal/bridge"
)

type casesRequest struct {
	Text   string    `json:"subject,omitempty"` // empty for division
	Real   []string  `json:"real,omitempty" ts:"readonly string[]"`
	Format fp.Format `json:"format"`
	Rows   int       `json:"rows"`
}

type casesFile struct {
	CSV string `json:"csv"`
}

// hardCases returns the file that "argand cases" writes. It is in this program to keep it out of the first download.
func hardCases(_ context.Context, _ *bridge.Call, request casesRequest) (casesFile, error) {
	const mostRows = 100_000
	if request.Rows < 1 || request.Rows > mostRows {
		return casesFile{}, fmt.Errorf("cannot write %d rows; choose from 1 to %d", request.Rows, mostRows)
	}
	if err := numeral.CheckFormat(request.Format); err != nil {
		return casesFile{}, err
	}
	of, output, err := cases.Columns(request.Text, request.Real)
	if err != nil {
		return casesFile{}, err
	}
	output.Format = kit.FormatOf(of, request.Format)
	var text strings.Builder
	writer, err := table.NewWriter(&text, output)
	if err != nil {
		return casesFile{}, err
	}
	if err := writer.Write(kit.NewStream(of, request.Format, 0, request.Rows).Next(request.Rows)...); err != nil {
		return casesFile{}, err
	}
	err = writer.Finish()
	return casesFile{text.String()}, err
}
