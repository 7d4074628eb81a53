package front

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/argand/argand"
)

func TestProductsThatGoCouldFuseAreRefused(t *testing.T) {
	const source = kernelDirective + `package mine
import "github.com/argand/argand/core/fp"
func Mine[T fp.Float](a, b, c, d T) T { STATEMENTS; return a }
type box[T fp.Float] struct{ value T }
func product[T fp.Float](x, y T) T { return x * y }
func both[T fp.Float](x, y T) (T, T) { return x, x * y }
func plus[T fp.Float](x, y T) T { return x + y }`
	intrinsics, err := fs.ReadFile(argand.Sources, "core/fp/intrinsics.go")
	if err != nil {
		t.Fatal(err)
	}
	for statements, fusable := range map[string]bool{
		"a = a*b + c":                        true,
		"p := -(a * b); a = c - p":           true,
		"a = c + a/2":                        true,
		"a = product(a, b) + c":              true,
		"a = plus(c, a*b)":                   true,
		"_, p := both(a, b); a += p":         true,
		"p := box[T]{a * b}; a += p.value":   true,
		"p := [2]T{}; p[0] = a*b; a -= p[1]": true,
		"a = fp.MulAdd(a, b, c*d)":           true,
		"a = T(a*b) + c":                     false,
		"a = c + a/b":                        false,
		"p, _ := both(a, b); a += p":         false,
		"a = fp.Keep(a*b) + c":               false,
	} {
		_, err := Lower(fstest.MapFS{
			"core/fp/intrinsics.go": {Data: intrinsics},
			"mine/mine.go":          {Data: []byte(strings.Replace(source, "STATEMENTS", statements, 1))},
		})
		if fusable != (err != nil) || fusable && !strings.Contains(err.Error(), "may fuse") {
			t.Errorf("%s: got %v", statements, err)
		}
	}
}
