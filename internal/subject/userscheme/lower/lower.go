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

// Scheme lowers a user's Go file, and returns the first of its Schemes.
func Scheme(sources fs.FS, fileName string, text []byte) (*userscheme.Scheme, error) {
	all, err := Schemes(sources, fileName, text)
	if err != nil {
		return nil, err
	}
	return &all[0], nil
}

// Schemes lowers a user's Go file, and returns its functions of userscheme.Form, the exported ones first. There is at
// least one. The file sees the kernel code of package divide as if it were a part of it.
func Schemes(sources fs.FS, fileName string, text []byte) ([]userscheme.Scheme, error) {
	if len(text) > MaxSourceBytes {
		return nil, &kernel.Error{File: fileName, Line: 1, Reason: "a scheme's source may be at most 32 KiB"}
	}
	functions, start, err := front.LowerFile(sources, front.File{
		Name: fileName, Text: text, Package: linkedAs, Beside: "core/divide", Example: userscheme.Form, Check: beyondLimits,
	})
	if err != nil {
		return nil, err
	}
	module, err := kernel.Encode(functions)
	if err != nil {
		return nil, err
	}
	var exported, others []userscheme.Scheme
	for _, function := range functions {
		name := strings.TrimPrefix(function.Name, linkedAs+".")
		switch scheme := (userscheme.Scheme{Name: name, Function: function.Name, Module: module}); {
		case strings.Contains(name, ".") || !userscheme.HasForm(function):
		case token.IsExported(name):
			exported = append(exported, scheme)
		default:
			others = append(others, scheme)
		}
	}
	if len(exported)+len(others) == 0 {
		start.Reason = "there is no scheme here; write " + userscheme.Form
		return nil, start
	}
	return append(exported, others...), nil
}
