package wgsl_test

import (
	"fmt"
	"math/cmplx"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/truth/oracle"
	"github.com/argand/argand/wgsl"
)

func source(t *testing.T, options wgsl.Options, names ...string) string {
	t.Helper()
	text, err := wgsl.Source(options, names...)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// paste runs, as a user's shader would, an expression of z and w on each pair of a buffer, and leaves it in the first.
func paste[T uint64 | complex64](t *testing.T, library, element, expression string, pairs []T, perElement int) {
	t.Helper()
	device := gputest.Open(t)
	pipeline, err := device.Compile(t.Context(), library+fmt.Sprintf(`
@group(0) @binding(0) var<storage, read_write> data: array<%s>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    if 2u * id.x >= arrayLength(&data) { return; }
    let z = data[2u * id.x];
    let w = data[2u * id.x + 1u];
    data[2u * id.x] = %s;
}`, element, expression), "main")
	if err != nil {
		t.Fatal(err)
	}
	buffer, err := device.NewBuffer(len(gpu.Bytes(pairs)))
	if err != nil {
		t.Fatal(err)
	}
	defer buffer.Release()
	if err := device.Write(buffer, 0, gpu.Bytes(pairs)); err != nil {
		t.Fatal(err)
	}
	if err := device.Dispatch(pipeline, gpu.Grid{X: len(pairs)/(2*perElement)/64 + 1}, nil, buffer); err != nil {
		t.Fatal(err)
	}
	if err := device.Read(t.Context(), buffer, 0, gpu.Bytes(pairs)); err != nil {
		t.Fatal(err)
	}
}

func TestPastedF64GivesTheOraclesBits(t *testing.T) {
	f := fp.F64
	library := source(t, wgsl.Options{Formats: []fp.Format{f}}, "cdiv", "mul", "sqrt")
	for expression, want := range map[string]func(z cases.Division) (uint64, uint64){
		"argand_cdiv_f64(z, w)": func(z cases.Division) (uint64, uint64) { return oracle.Quotient(f, z[0], z[1], z[2], z[3]) },
		"vec4u(argand_mul_f64(z.xy, w.zw), argand_sqrt_f64(z.zw))": func(z cases.Division) (uint64, uint64) {
			return oracle.Mul(f, z[0], z[3]), oracle.Sqrt(f, z[1])
		},
	} {
		divisions := cases.Built(f, 1, 500)
		var data []uint64
		for _, z := range divisions {
			data = append(data, z[:]...)
		}
		paste(t, library, "vec4u", expression, data, 2)
		for i, z := range divisions {
			if first, second := want(z); !f.Same(data[4*i], first) || !f.Same(data[4*i+1], second) {
				t.Fatalf("%s of %#x is %#x, want %#x %#x", expression, z, data[4*i:4*i+2], first, second)
			}
		}
	}
}

var pairs = []complex64{-5 + 10i, 3 + 4i, 1e30 + 1e30i, 1e30 - 1e30i, -4, 1, 3e-30 + 4e-30i, 1e-30i}

func TestPastedF32GivesGosBits(t *testing.T) {
	data := slices.Clone(pairs)
	paste(t, source(t, wgsl.Options{}, "cdiv", "csqrt"), "vec2f", "argand_csqrt(argand_cdiv(z, w))", data, 1)
	for i := 0; i < len(pairs); i += 2 {
		z, w := core.New(real(pairs[i]), imag(pairs[i])), core.New(real(pairs[i+1]), imag(pairs[i+1]))
		if want := z.Div(w).Sqrt(); data[i] != want.Complex64() {
			t.Errorf("√(%v / %v) is %v, want %v", z, w, data[i], want)
		}
	}
}

func TestPastedFastTierIsShortAndNearlyRight(t *testing.T) {
	library := source(t, wgsl.Options{Tier: "fast"}, "cmul", "cexp")
	if lines := strings.Count(library, "\n"); lines > 60 {
		t.Errorf("two fast functions take %d lines", lines)
	}
	data := []complex64{0.5 + 0.25i, 1 - 1i}
	paste(t, library, "vec2f", "argand_fast_cexp(argand_fast_cmul(z, w))", data, 1)
	if want := cmplx.Exp(0.75 - 0.25i); cmplx.Abs(complex128(data[0])-want) > 0x1p-9 { // WGSL's sin may be 2^−11 off
		t.Errorf("got %v, want %v", data[0], want)
	}
}

var moduleScopeName = regexp.MustCompile(`(?m)^(?:fn|struct|const|var\S*|alias|override|enable|@\S*) +(\w*)`)

// A compiler checks every function of a module, and then drops those that the entry point does not call.
func TestEveryFunctionIsValidAndKeepsToItsPrefix(t *testing.T) {
	device := gputest.Open(t)
	for _, options := range []wgsl.Options{
		{Tier: "fast"}, {Formats: []fp.Format{fp.F32}}, {Formats: []fp.Format{fp.F64}}, {Formats: []fp.Format{fp.E4M3}},
	} {
		functions, err := wgsl.Functions(options.Tier)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, function := range functions {
			if function.Name != "cdiv_widen" || !slices.Contains(options.Formats, fp.F64) {
				names = append(names, function.Name)
			}
		}
		options.Prefix = "my"
		text := source(t, options, names...)
		for _, declaration := range moduleScopeName.FindAllStringSubmatch(text, -1) {
			if !strings.HasPrefix(declaration[1], "my_") {
				t.Errorf("%s is not prefixed", declaration[0])
			}
		}
		if _, err := device.Compile(t.Context(), text+"@compute @workgroup_size(1) fn main() {}", "main"); err != nil {
			t.Errorf("%v: %.1000s", options, err)
		}
	}
}

func TestBadRequestsSayWhatWouldWork(t *testing.T) {
	for _, test := range []struct {
		options    wgsl.Options
		name, want string
	}{
		{wgsl.Options{}, "cdvi", "did you mean cdiv"},
		{wgsl.Options{}, "quotient", "cdiv, cabs"},
		{wgsl.Options{Tier: "quick"}, "sin", "precise and fast"},
		{wgsl.Options{Tier: "fast", Formats: []fp.Format{fp.F64}}, "sin", "only f32"},
		{wgsl.Options{Formats: []fp.Format{fp.F64}}, "cdiv_widen", "runs in e4m3"},
		{wgsl.Options{Formats: []fp.Format{0}}, "sin", "runs in e4m3"},
		{wgsl.Options{Prefix: "a() {} fn b"}, "sin", "must be a letter"},
	} {
		if _, err := wgsl.Source(test.options, test.name); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%v %s: got %v, want %q", test.options, test.name, err, test.want)
		}
	}
}

func ExampleSource() {
	text, err := wgsl.Source(wgsl.Options{Formats: []fp.Format{fp.F32, fp.F64}}, "cdiv")
	if err != nil {
		panic(err)
	}
	fmt.Println(strings.Join(strings.Split(text, "\n")[2:7], "\n"))
	// Output:
	// // argand_cdiv_f32(z: vec2u, w: vec2u) -> vec2u
	// // argand_cdiv(z: vec2f, w: vec2f) -> vec2f
	// //     correctly rounded
	// // argand_cdiv_f64(z: vec4u, w: vec4u) -> vec4u
	// //     correctly rounded
}
