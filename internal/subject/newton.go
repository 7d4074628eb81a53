package subject

import "github.com/argand/argand/internal/kernel"

// NewtonWith returns a library in which the functions of package newton divide by one of its schemes.
func NewtonWith(library *kernel.Library, name string) (*kernel.Library, error) {
	scheme, err := library.Generic(name)
	if err != nil {
		return nil, err
	}
	standIn, err := library.Generic("newton.quotient")
	if err != nil {
		return nil, err
	}
	t := kernel.TypeParameter(0)
	call := &kernel.Node{Op: kernel.Call, Type: scheme.Result, Name: name, Types: []kernel.Type{t}}
	for _, param := range standIn.Params {
		call.Args = append(call.Args, kernel.NewLocal(param.Name, t))
	}
	// The results are passed on one by one, because their names are part of their type and a user's may have any.
	results, parts := kernel.NewLocal("results", scheme.Result), kernel.NewNode(kernel.Compose, standIn.Result)
	_, fields := scheme.Result.Struct()
	for i, field := range fields {
		parts.Args = append(parts.Args, &kernel.Node{Op: kernel.Member, Type: t, Name: field.Name, Value: uint64(i), Args: []*kernel.Node{results}})
	}
	linked := *standIn
	linked.Body = kernel.NewNode(kernel.Block, "",
		&kernel.Node{Op: kernel.Declare, Name: results.Name, Args: []*kernel.Node{call}},
		kernel.NewNode(kernel.Return, "", parts))
	module, err := kernel.Encode([]*kernel.Function{&linked})
	if err != nil {
		return nil, err
	}
	return library.With(module), nil
}
