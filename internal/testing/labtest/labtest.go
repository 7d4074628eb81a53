// Package labtest makes labs for the tests of the packages above lab.
package labtest

import (
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/lab/schemefile"
)

// WithScheme returns a lab that knows a user's scheme. The code is its functions, which may use package fp.
func WithScheme(t *testing.T, device gpu.Device, name, code string) *lab.Lab {
	l := lab.New(device)
	ir, err := schemefile.Lower("own.go", []byte("package divide\nimport \"github.com/argand/argand/core/fp\"\n"+code))
	if err == nil {
		err = l.AddScheme(name, ir)
	}
	if err != nil {
		t.Fatal(err)
	}
	return l
}
