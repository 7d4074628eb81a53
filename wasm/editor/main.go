//go:build js && wasm

// This program is the kernel language's front end in a browser. It holds go/types, so the page downloads it only when
// its editor opens, or hard arguments are wanted. "go generate ." writes its methods' types for the page.
package main

import (
	"context"
	"errors"
	"path"
	"strings"

	"github.com/argand/argand"
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/lab/schemefile"
	"github.com/argand/argand/wasm/internal/bridge"
)

const fileName = "yours.go"

func main() {
	bridge.Serve(map[string]bridge.Method{
		"source": bridge.Handle(source),
		"lower":  bridge.Handle(lower),
		"cases":  bridge.Handle(hardCases),
	})
}

type schemeName struct {
	Name string `json:"name"`
}

type sourceText struct {
	Source string `json:"source"`
}

func source(_ context.Context, _ *bridge.Call, request schemeName) (sourceText, error) {
	scheme, err := divide.Lookup(request.Name)
	if err != nil {
		return sourceText{}, err
	}
	content, err := argand.Kernels.ReadFile(path.Join("core/divide", scheme.File))
	return sourceText{strings.TrimPrefix(string(content), "//argand:kernel\n\n")}, err
}

type diagnostic struct {
	Line    int    `json:"line,omitempty"` // from 1; absent if the fault is in no one line
	Message string `json:"message"`
}

type lowerRequest struct {
	sourceText
	Function string `json:"function,omitempty"` // by default the first exported one
}

type lowered struct {
	IR          string       `json:"ir,omitempty"`
	Function    string       `json:"function,omitempty"`  // the one that was taken
	Functions   []string     `json:"functions,omitempty"` // all that have the form of a scheme
	Diagnostics []diagnostic `json:"diagnostics,omitempty"`
}

func lower(_ context.Context, _ *bridge.Call, request lowerRequest) (lowered, error) {
	ir, taken, all, err := schemefile.LowerFunction(fileName, []byte(request.Source), request.Function)
	result := lowered{IR: string(ir), Function: taken, Functions: all}
	switch fault, inSource := errors.AsType[*kernel.Error](err); {
	case !inSource:
		return result, err
	case fault.File == fileName:
		result.Diagnostics = []diagnostic{{fault.Line, fault.Reason}}
	default:
		result.Diagnostics = []diagnostic{{Message: err.Error()}}
	}
	return result, nil
}
