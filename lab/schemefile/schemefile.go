// Package schemefile turns a division scheme's Go source into what lab.Lab.AddScheme takes. It holds go/types, which is
// why it is not a part of package lab.
package schemefile

import (
	"encoding/json"
	"regexp"
	"slices"

	"github.com/argand/argand"
	"github.com/argand/argand/internal/subject/userscheme/lower"
)

// movedPackages finds the imports of a file that was saved before the numerics had a folder of their own.
var movedPackages = regexp.MustCompile(`(github\.com/argand/argand/internal/)(builtin|cfast|cmath|elementary|newton|operators|pair|quick|reduce|soft|study|textbook|tuned|word)\b`)

// Lower lowers a file in the kernel language, and checks it against the limits on a scheme. An error gives fileName, the
// line and the reason. The result is for this version of Argand only: keep the source, not the IR.
func Lower(fileName string, source []byte) (ir []byte, err error) {
	ir, _, _, err = LowerFunction(fileName, source, "")
	return ir, err
}

// LowerFunction is Lower for a file with several schemes. It takes the function of this name or, if the file has none,
// the one that Lower takes. It also returns the name that it took, and all that it could have.
func LowerFunction(fileName string, source []byte, name string) (ir []byte, taken string, all []string, err error) {
	schemes, err := lower.Schemes(argand.Kernels, fileName, movedPackages.ReplaceAll(source, []byte("${1}numeric/$2")))
	if err != nil {
		return nil, "", nil, err
	}
	for _, scheme := range schemes {
		all = append(all, scheme.Name)
	}
	scheme := &schemes[max(slices.Index(all, name), 0)]
	if _, err = scheme.Link(); err == nil {
		ir, err = json.Marshal(scheme)
	}
	return ir, scheme.Name, all, err
}
