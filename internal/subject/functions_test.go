package subject

import (
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
)

func scalarsOf(values []Value, format fp.Format) (scalars []kernel.Type) {
	for _, value := range values {
		float := kernel.FloatType(format)
		if value.F32 {
			float = kernel.F32
		}
		scalars = append(scalars, map[Kind][]kernel.Type{
			Real: {float}, Complex: {float, float}, Integer: {kernel.I32}, Boolean: {kernel.Bool},
		}[value.Kind]...)
	}
	return scalars
}

func TestEachFormIsItsKernelsSignature(t *testing.T) {
	for tier, format := range map[Tier]fp.Format{Precise: fp.BF16, Fast: fp.F32} {
		specializer := kernel.NewSpecializer(library.Builtin(), kernel.Arithmetic{})
		for _, f := range All(tier) {
			function, err := specializer.Entry(f.Kernel, format)
			if err != nil {
				t.Error(err)
			} else if !slices.Equal(function.Inputs(), scalarsOf(f.Params, format)) || !slices.Equal(function.Result.Scalars(), scalarsOf(f.Results, format)) {
				t.Errorf("%s is %v → %v, but %s is %v → %v", f.Name, f.Params, f.Results, f.Kernel, function.Params, function.Result)
			}
			if found, err := Lookup(" "+strings.ToUpper(f.Name), tier); err != nil || found.Kernel != f.Kernel {
				t.Errorf("looking up %s gives %s, %v", f.Name, found.Kernel, err)
			}
		}
	}
}

func TestEveryPublicFunctionIsListed(t *testing.T) {
	all := slices.Concat(All(Precise), All(Fast))
	for _, name := range library.Builtin().Names() {
		kernelPackage, goName, _ := strings.Cut(name, ".")
		isPublic := slices.Contains([]string{"precise", "fast", "cfast", "operators"}, kernelPackage) && token.IsExported(goName)
		if isPublic && !slices.ContainsFunc(all, func(f Function) bool { return f.Kernel == name }) {
			t.Errorf("%s has no row in the catalogue", name)
		}
	}
}

func TestLookupSaysWhatWouldWork(t *testing.T) {
	for _, test := range []struct {
		name string
		tier Tier
		want string
	}{
		{"erf", Fast, "the precise tier has"},
		{"sine", Precise, "sinh, sinpi"},
		{"cdiv_smyth", Precise, "cdiv_SCHEME"},
	} {
		if _, err := Lookup(test.name, test.tier); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want an error with %q", test.name, err, test.want)
		}
	}
}
