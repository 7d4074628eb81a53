// Package schemefile turns a division scheme's Go source into what lab.Lab.AddScheme takes. It holds go/types, which is
// why it is not a part of package lab.
package schemefile

import (
	"encoding/json"

	"github.com/argand/argand"
	"github.com/argand/argand/internal/userscheme/lower"
)

// Lower lowers a file in the kernel language, and checks it against the limits on a scheme. An error gives fileName, the
// line and the reason. The result is for this version of Argand only: keep the source, not the IR.
func Lower(fileName string, source []byte) (ir []byte, err error) {
	scheme, err := lower.Scheme(argand.Sources, fileName, source)
	if err != nil {
		return nil, err
	}
	if _, err := scheme.Link(); err != nil {
		return nil, err
	}
	return json.Marshal(scheme)
}
