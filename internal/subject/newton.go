package subject

import "github.com/argand/argand/internal/kernel"

// NewtonWith returns a library in which the functions of package newton divide by one of its schemes: in their own format,
// or else in f32.
func NewtonWith(library *kernel.Library, name string, inF32 bool) (*kernel.Library, error) {
	scheme, err := library.Generic(name)
	if err != nil {
		return nil, err
	}
	standIn, err := library.Generic("newton.quotient")
	if err != nil {
		return nil, err
	}
	t := kernel.TypeParameter(0)
	working := []kernel.Type{t}
	if inF32 {
		working[0] = kernel.F32
	}
	call := &kernel.Node{Op: kernel.Call, Type: scheme.Result.Instantiate(working), Name: name, Types: working}
	for _, param := range standIn.Params {
		call.Args = append(call.Args, kernel.NewNode(kernel.Convert, working[0], kernel.NewLocal(param.Name, t)))
	}
	// The results are passed on one by one, because their names are part of their type and a user's may have any.
	results, parts := kernel.NewLocal("results", call.Type), kernel.NewNode(kernel.Compose, standIn.Result)
	_, fields := scheme.Result.Struct()
	for i, field := range fields {
		part := &kernel.Node{Op: kernel.Member, Type: working[0], Name: field.Name, Value: uint64(i), Args: []*kernel.Node{results}}
		parts.Args = append(parts.Args, kernel.NewNode(kernel.Convert, t, part))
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
