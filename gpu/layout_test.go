package gpu

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func (l layout) String() string {
	var parts []string
	for _, b := range l.storage {
		parts = append(parts, fmt.Sprintf("%d:%s:%v", b.number, b.name, b.writable))
	}
	if l.uniform != nil {
		parts = append(parts, fmt.Sprintf("%d:%s:uniform", l.uniform.number, l.uniform.name))
	}
	return strings.Join(parts, " ")
}

func TestReadLayout(t *testing.T) {
	const x = "@group(0) @binding(1) var<storage> x: u32;"
	for _, c := range []struct{ why, source, want string }{
		{"read-only unless it says so", x, "1:x:false"},
		{"sorted, in either order of attributes", "@binding(7)@group(0)var<storage,read_write>y:u32;" + x, "1:x:false 7:y:true"},
		{"spaces, suffixes, hex and trailing commas", "@ group ( 0u , )\r\n@binding(0x1Fi,) var < uniform , > p : P ;", "31:p:uniform"},
		{"after a struct and a function", "struct P { @size(16) a: u32 } fn f() { var binding: u32; }" + x, "1:x:false"},
		{"in nested comments", "/* /* */ @group(1) @binding(0) var t: T; // */" + x, "1:x:false"},
		{"a line comment that ends in a lone CR", "// /* " + x + "\r" + x, "1:x:false"},
		{"a comment inside", "@group(0) @binding(/* 2 */ 1) var<storage /*, read_write */> x: u32;", "1:x:false"},
		{"names beyond ASCII", "@group(0) @binding(0) var<storage> Δθ: u32;", "0:Δθ:false"},
		{"a name that is also an access mode", "@group(0) @binding(0) var<storage> read_write: u32;", "0:read_write:false"},
		{"private and workgroup variables", "var<private> a = 1; var<workgroup> b: u32;", ""},
	} {
		if got, err := readLayout(c.source); err != nil || got.String() != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.why, got, err, c.want)
		}
	}
}

func TestReadLayoutRefusesWhatADispatchCannotFill(t *testing.T) {
	for source, want := range map[string]string{
		"@group(0) @binding(0) var t: texture_2d<f32>;":                                         "t must be a var<storage>",
		"@group(0) @binding(1 + 1) var<storage> x: u32;":                                        "x must be numbered with a literal",
		"@binding(0) var<storage> x: u32;":                                                      "x must be in @group(0)",
		"@group(0) @binding(0) var<uniform> a: u32; @group(0) @binding(1) var<uniform> b: u32;": "b is a second uniform block",
	} {
		if _, err := readLayout(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

// Malformed text is the compiler's to describe, so it must get that far.
func TestReadLayoutSurvivesEveryCut(t *testing.T) {
	const source = "/* é */ @group(0) @binding(1) var<storage, read> x: u32; fn f() {}"
	for i := range len(source) {
		for j := i; j <= len(source); j++ {
			if _, err := readLayout(source[:i] + source[j:]); err != nil {
				if _, ok := errors.AsType[*CompileError](err); !ok {
					t.Fatalf("without bytes %d to %d: %v", i, j, err)
				}
			}
		}
	}
}
