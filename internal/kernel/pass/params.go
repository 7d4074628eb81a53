package pass

import (
	"slices"

	"github.com/argand/argand/internal/kernel"
)

// WithConstantParams returns a function that assigns none of its parameters, but copies of them.
func WithConstantParams(function *kernel.Function) *kernel.Function {
	copied, assigned := *function, function.Body.Assigned()
	copied.Params = slices.Clone(function.Params)
	var copies []*kernel.Node
	for i, param := range function.Params {
		if assigned[param.Name] {
			given := kernel.NewLocal(kernel.SourceName(param.Name)+"Given#"+param.Name, param.Type)
			copies = append(copies, &kernel.Node{Op: kernel.Declare, Name: param.Name, Args: []*kernel.Node{given}})
			copied.Params[i].Name = given.Name
		}
	}
	copied.Body = kernel.NewNode(kernel.Block, "", append(copies, function.Body.Args...)...)
	return &copied
}
