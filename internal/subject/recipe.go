package subject

// A Recipe is a kernel function as calls of Argand's own, so that their compiled code can run it.
type Recipe struct {
	Kernel string // the function that it stands for
	// Steps begins with the parameters, and ends with the result.
	Steps []Step
}

// A Step is one value of a Recipe.
type Step struct {
	// Kernel is the function that gives it, or else one of the constants below.
	Kernel string
	Args   []int // earlier steps
	// Results has the kinds of that function's results, and Result says which of them this is.
	Results []Kind
	Result  int
	Text    string // of a number
}

// The steps that call no function.
const (
	ParameterStep = "parameter"
	NumberStep    = "number"
	ChoiceStep    = "choice" // Args[1] if Args[0] holds, and else Args[2]
	NotStep       = "not"
	CopyStep      = "copy"
)

// Kind returns the kind of the step's value.
func (s Step) Kind() Kind { return s.Results[s.Result] }

// Recipe returns the function as one call. It must have one result.
func (f Function) Recipe() *Recipe {
	r, call := &Recipe{Kernel: f.Kernel}, Step{Kernel: f.Kernel, Results: []Kind{f.Results[0].Kind}}
	for i, param := range f.Params {
		r.Steps, call.Args = append(r.Steps, Step{Kernel: ParameterStep, Results: []Kind{param.Kind}}), append(call.Args, i)
	}
	r.Steps = append(r.Steps, call)
	return r
}

// Signature returns a function that has only the kinds of the recipe's parameters and result.
func (r *Recipe) Signature() (f Function) {
	for _, step := range r.Steps {
		if step.Kernel == ParameterStep {
			f.Params = append(f.Params, Value{Kind: step.Kind()})
		}
	}
	f.Results = []Value{{Kind: r.Steps[len(r.Steps)-1].Kind()}}
	return f
}
