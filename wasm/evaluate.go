//go:build js && wasm

package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/hack-pad/safejs"

	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

// rowsAtOnce bounds WebAssembly's memory, which never shrinks, whatever the length of the arrays.
const rowsAtOnce = 1 << 18

// typedArrays lists the classes of a call's results. Their ArrayBuffers are attached, by index.
type typedArrays struct {
	Classes []string `json:"classes"`
}

type evaluateRequest struct {
	argumentsRequest
	Function string   `json:"function"`
	Tier     string   `json:"tier,omitempty"`
	Real     []string `json:"real,omitempty" ts:"readonly string[]"`
}

// lookUp finds a function or a formula that works element by element, or else a reduction. It adds to Real each variable
// that is given as a plain number.
func (r *evaluateRequest) lookUp(call *bridge.Call, reduction bool) (subject.Function, error) {
	for i, name := range formula.VariablesIn(r.Function) {
		if i < len(r.Classes) && r.Classes[i] == scalarClass {
			value, err := call.Attachment().Index(i)
			if err != nil {
				return subject.Function{}, err
			}
			if size, _ := value.Length(); size == 8 { // a failure shows when it is read
				r.Real = append(r.Real, name)
			}
		}
	}
	function, _, err := formula.Lookup(r.Function, r.Tier, formula.Options{Real: r.Real})
	switch refusal, refused := errors.AsType[*formula.Error](err); {
	case reduction && (err != nil || !function.IsReduction()):
		var names []string
		for _, known := range subject.Reductions() {
			names = append(names, known.Name)
		}
		return function, fmt.Errorf("there is no reduction %q; there are %s", r.Function, strings.Join(names, ", "))
	case err == nil && !reduction && function.IsReduction():
		return function, fmt.Errorf("%s gives one value for the whole array; call reduce", function.Name)
	case refused && refusal.NeedsReal != nil:
		return function, fmt.Errorf("%w\nTo declare them real, add the option real: [\"%s\"]", err, strings.Join(refusal.NeedsReal, `", "`))
	}
	return function, err
}

type evaluateUnderRequest struct {
	evaluateRequest
	Scheme     string         `json:"scheme,omitempty"`
	Arithmetic lab.Arithmetic `json:"arithmetic,omitempty"`
}

func evaluate(ctx context.Context, on *bench, call *bridge.Call, request evaluateUnderRequest) (typedArrays, error) {
	function, err := request.lookUp(call, false)
	if err != nil {
		return typedArrays{}, err
	}
	b, err := bind(call, request.argumentsRequest, function)
	if err != nil {
		return typedArrays{}, err
	}
	return b.mapRows(call, func(columns [][]uint64, progress lab.Progress) ([][]uint64, error) {
		return on.lab.Eval(ctx, lab.EvalRequest{
			Function: request.Function, Real: request.Real, Tier: request.Tier, Format: b.format,
			Scheme: request.Scheme, Arithmetic: request.Arithmetic, Arguments: columns,
		}, progress)
	})
}

func bindDivision(call *bridge.Call, request argumentsRequest) (*binding, error) {
	function, err := subject.Lookup("cdiv", subject.Precise)
	if err != nil {
		return nil, err
	}
	return bind(call, request, function, "the dividend", "the divisor")
}

type divideRequest struct {
	argumentsRequest
	Scheme     string         `json:"scheme,omitempty"`
	Arithmetic lab.Arithmetic `json:"arithmetic,omitempty"`
}

func divideArrays(ctx context.Context, on *bench, call *bridge.Call, request divideRequest) (typedArrays, error) {
	b, err := bindDivision(call, request.argumentsRequest)
	if err != nil {
		return typedArrays{}, err
	}
	method := lab.Method{Scheme: request.Scheme, Arithmetic: request.Arithmetic}
	return b.mapRows(call, func(columns [][]uint64, progress lab.Progress) ([][]uint64, error) {
		operands := lab.Operands{A: columns[0], B: columns[1], C: columns[2], D: columns[3]}
		z, err := on.lab.Divide(ctx, lab.DivideRequest{Format: b.format, Method: method, Operands: operands}, progress)
		return [][]uint64{z.Re, z.Im}, err
	})
}

// mapRows attaches the results of compute, which is given the arguments a stretch at a time. It is called for empty
// arrays too, so that a bad request never passes.
func (b *binding) mapRows(call *bridge.Call, compute func([][]uint64, lab.Progress) ([][]uint64, error)) (typedArrays, error) {
	length, err := b.length()
	if err != nil {
		return typedArrays{}, err
	}
	results := make([]result, len(b.Results))
	for i, value := range b.Results {
		if results[i], err = newResult(arrays.TypeOf(value, b.format), length); err != nil {
			return typedArrays{}, err
		}
	}
	for first := 0; first < max(length, 1); first += rowsAtOnce {
		columns, err := b.columns(first, min(first+rowsAtOnce, length))
		if err != nil {
			return typedArrays{}, err
		}
		if columns, err = compute(columns, func(done, _ uint64) { call.Progress(uint64(first)+done, uint64(length)) }); err != nil {
			if undecided, is := errors.AsType[*lab.UndecidedError](err); is {
				undecided.Index += first
			}
			return typedArrays{}, err
		}
		for _, r := range results {
			if err := r.write(first, columns[:r.Kind.Scalars()]...); err != nil {
				return typedArrays{}, err
			}
			columns = columns[r.Kind.Scalars():]
		}
	}
	return attach(call, results...)
}

// A result is an array in JavaScript's memory.
type result struct {
	arrays.Type
	bytes safejs.Value
}

func newResult(t arrays.Type, length int) (result, error) {
	class, err := safejs.Global().Get("Uint8Array")
	if err != nil {
		return result{}, err
	}
	bytes, err := class.New(length * t.Size())
	return result{t, bytes}, err
}

func (r result) write(first int, columns ...[]uint64) error {
	rest, err := r.bytes.Call("subarray", first*r.Size())
	if err == nil {
		_, err = safejs.CopyBytesToJS(rest, r.Pack(columns...))
	}
	return err
}

func attach(call *bridge.Call, results ...result) (typedArrays, error) {
	var all typedArrays
	for i, r := range results {
		buffer, err := r.bytes.Get("buffer")
		if err != nil {
			return all, err
		}
		call.Attach(strconv.Itoa(i), buffer)
		all.Classes = append(all.Classes, classOf(r.Type))
	}
	return all, nil
}
