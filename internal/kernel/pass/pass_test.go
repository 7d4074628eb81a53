package pass

import (
	"fmt"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/testenv"
)

// Package agreement's tests hold the passes to their results. These hold them to their form.

func TestTheLibraryIsWellFormedAfterEachPass(t *testing.T) {
	hardware := kernel.Arithmetic{Hardware: true}
	for i, target := range []kernel.Target{
		{Format: fp.F32, Arithmetic: hardware},
		{Format: fp.F64, Arithmetic: kernel.Arithmetic{Hardware: true, Flush: true, Contract: true}},
		{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true, Flush: true, UnfusedFMA: true}},
		{Format: fp.F16, Arithmetic: hardware},
		{Format: fp.F32},
		{Format: fp.BF16, Arithmetic: kernel.Arithmetic{Contract: true}},
		{Format: fp.E4M3, Arithmetic: kernel.Arithmetic{Flush: true}},
	} {
		if i >= 2 && !testenv.IsInTurn(i, 5) {
			continue
		}
		t.Run(fmt.Sprintf("%+v", target), func(t *testing.T) {
			t.Parallel()
			passes := []Pass{verifying(t, "specialisation")}
			for i, pass := range ForShaders {
				passes = append(passes, pass, verifying(t, fmt.Sprint("pass ", i)))
			}
			p := NewPipeline(library.Builtin(), target.Arithmetic, target.Format == fp.F16, append(passes, printable(t))...)
			for _, name := range library.Builtin().Names() {
				function, err := p.Entry(name, target.Format)
				if err != nil {
					t.Fatal(err)
				}
				if err := p.Apply(function).Verify(); err != nil {
					t.Error(err)
				}
			}
			if target.Hardware && p.Err != nil { // otherwise WGSL's built-ins are refused
				t.Error(p.Err)
			}
		})
	}
}

func verifying(t *testing.T, after string) Pass {
	return func(c *Context, body *kernel.Node) *kernel.Node {
		function := *c.Function
		function.Body = body
		if err := function.Verify(); err != nil {
			t.Fatalf("after %s: %v", after, err)
		}
		return body
	}
}

// printable checks what Soften and Split promise a printer.
func printable(t *testing.T) Pass {
	onEncodings := []kernel.Op{kernel.ToWord, kernel.FromWord, kernel.Select}
	onTwoWords := append([]kernel.Op{
		kernel.Join, kernel.LowWord, kernel.HighWord, kernel.Equal, kernel.NotEqual,
		kernel.And, kernel.Or, kernel.Xor, kernel.AndNot, kernel.Invert,
	}, onEncodings...)
	return func(c *Context, body *kernel.Node) *kernel.Node {
		body.Walk(func(n *kernel.Node) {
			if _, isBuiltin := n.Op.Builtin(); isBuiltin || !n.Op.IsOperation() {
				return
			}
			changesSign := n.Op == kernel.Convert && isWideInteger(n) && isWideInteger(n.Args[0])
			for _, value := range []*kernel.Node{n, n.Args[0]} {
				if value.Type.IsFloat() && !c.IsNative(value.Type) && !slices.Contains(onEncodings, n.Op) ||
					isWideInteger(value) && !slices.Contains(onTwoWords, n.Op) && !changesSign {
					t.Errorf("%s still has %v", c.Function.Name, kernel.SignatureOf(n))
				}
			}
		})
		return body
	}
}
