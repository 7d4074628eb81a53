package pass

import (
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
)

const given = "Given#"

// IsCopied reports whether WithConstantParams has renamed a parameter, so that its copy could have its name.
func IsCopied(param kernel.Field) bool { return strings.Contains(param.Name, given) }

// WithConstantParams returns a function that assigns none of its parameters, but copies of them.
func WithConstantParams(function *kernel.Function) *kernel.Function {
	copied, assigned := *function, function.Body.Assigned()
	copied.Params = slices.Clone(function.Params)
	var copies []*kernel.Node
	for i, param := range function.Params {
		if assigned[param.Name] {
			original := kernel.NewLocal(kernel.SourceName(param.Name)+given+param.Name, param.Type)
			copies = append(copies, &kernel.Node{Op: kernel.Declare, Name: param.Name, Args: []*kernel.Node{original}})
			copied.Params[i].Name = original.Name
		}
	}
	copied.Body = kernel.NewNode(kernel.Block, "", append(copies, function.Body.Args...)...)
	return &copied
}
