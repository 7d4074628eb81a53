package gpu

import (
	"context"
	"errors"

	"github.com/hack-pad/safejs"
)

// A script is a run of JavaScript steps that stops at the first exception and keeps
// it, so that a run needs one check. After it, steps give undefined.
type script struct{ err error }

// fields is a JavaScript object to be. safejs takes lists only as []any.
type fields = map[string]any

func (s *script) step(f func() (safejs.Value, error)) safejs.Value {
	value := safejs.Undefined()
	if s.err == nil {
		value, s.err = f()
	}
	return value
}

func (s *script) get(from safejs.Value, name string) safejs.Value {
	return s.step(func() (safejs.Value, error) { return from.Get(name) })
}

func (s *script) call(on safejs.Value, method string, args ...any) safejs.Value {
	return s.step(func() (safejs.Value, error) { return on.Call(method, args...) })
}

func (s *script) number(from safejs.Value, name string) (n int) {
	if value := s.get(from, name); s.err == nil {
		n, s.err = value.Int()
	}
	return n
}

// text reads a string property; one that is absent reads as "".
func (s *script) text(from safejs.Value, name string) (text string) {
	if value := s.get(from, name); s.err == nil && value.Type() == safejs.TypeString {
		text, s.err = value.String()
	}
	return text
}

func (s *script) truthy(value safejs.Value) (truth bool) {
	if s.err == nil {
		truth, s.err = value.Truthy()
	}
	return truth
}

func (s *script) byteArray(lengthOrBuffer any) safejs.Value {
	class := s.get(safejs.Global(), "Uint8Array")
	return s.step(func() (safejs.Value, error) { return class.New(lengthOrBuffer) })
}

func (s *script) toJS(data []byte) safejs.Value {
	array := s.byteArray(len(data))
	if s.err == nil {
		_, s.err = safejs.CopyBytesToJS(array, data)
	}
	return array
}

func (s *script) toGo(data []byte, arrayBuffer safejs.Value) {
	if array := s.byteArray(arrayBuffer); s.err == nil {
		_, s.err = safejs.CopyBytesToGo(data, array)
	}
}

// then calls settled when the promise is fulfilled or rejected. It runs in a
// JavaScript callback, so it must not block.
func (s *script) then(promise safejs.Value, settled func(safejs.Value, error)) {
	var onValue, onReason safejs.Func
	callback := func(failure func(safejs.Value) error) (f safejs.Func) {
		if s.err == nil {
			f, s.err = safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
				onValue.Release()
				onReason.Release()
				settled(args[0], failure(args[0]))
				return nil
			})
		}
		return f
	}
	onValue = callback(func(safejs.Value) error { return nil })
	onReason = callback(func(reason safejs.Value) error { return errors.New(new(script).text(reason, "message")) })
	s.call(promise, "then", onValue, onReason)
}

// await blocks the goroutine until the promise settles or the context ends.
func (s *script) await(ctx context.Context, promise safejs.Value) safejs.Value {
	var result safejs.Value
	var rejection error
	done := make(chan struct{})
	s.then(promise, func(value safejs.Value, err error) {
		result, rejection = value, err
		close(done)
	})
	return s.step(func() (safejs.Value, error) {
		select {
		case <-done:
			return result, rejection
		case <-ctx.Done():
			return safejs.Undefined(), ctx.Err()
		}
	})
}
