// Package lower makes IR of a user's division scheme. It holds go/types, which is why it is not a part of userscheme.
package lower

import (
	"go/token"
	"io/fs"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/front"
	"github.com/argand/argand/internal/subject/userscheme"
)

// linkedAs is the package under which a user's functions are linked.
const linkedAs = "user"

// Scheme lowers a user's Go file. Its scheme is the first exported function of userscheme.Form, or failing that the
// first of that form. The file sees the kernel code of package divide as if it were a part of it.
func Scheme(sources fs.FS, fileName string, text []byte) (*userscheme.Scheme, error) {
	if len(text) > MaxSourceBytes {
		return nil, &kernel.Error{File: fileName, Line: 1, Reason: "a scheme's source may be at most 32 KiB"}
	}
	functions, start, err := front.LowerFile(sources, front.File{
		Name: fileName, Text: text, Package: linkedAs, Beside: "core/divide", Example: userscheme.Form, Check: beyondLimits,
	})
	if err != nil {
		return nil, err
	}
	var scheme userscheme.Scheme
	for _, function := range functions {
		name := strings.TrimPrefix(function.Name, linkedAs+".")
		isMethod, isBetter := strings.Contains(name, "."), scheme.Name == "" || token.IsExported(name) && !token.IsExported(scheme.Name)
		if !isMethod && isBetter && userscheme.HasForm(function) {
			scheme.Name, scheme.Function = name, function.Name
		}
	}
	if scheme.Name == "" {
		start.Reason = "there is no scheme here; write " + userscheme.Form
		return nil, start
	}
	scheme.Module, err = kernel.Encode(functions)
	return &scheme, err
}
