package vector

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// rareSuffix ends the name of a function that is left to scalar code.
const rareSuffix = "Rare"

// A follower runs a function on vectors in place of numbers. A value of any type is its scalars, in order.
type follower struct {
	*graph
	function *kernel.Function
	line     int
	locals   map[string][]scalar
	path     *value // the lanes that have come this way
	rare     *value // the lanes that have left for a rare path
}

// These are thrown to abandon a path, and to start again with wider lanes.
type (
	rarePath struct{}
	tooWide  struct{}
)

// An outcome is how some statements end.
type outcome struct {
	isRare bool
	result []scalar            // if they return
	locals map[string][]scalar // if they do not
}

func (f *follower) refuse(reason string, args ...any) {
	panic(&kernel.Error{File: f.function.File, Line: f.function.Line + f.line, Reason: fmt.Sprintf(reason, args...)})
}

func (f *follower) call(function *kernel.Function, args []scalar) []scalar {
	if op, isOne := f.file.Instructions[function.Name]; op == kernel.Select {
		return f.merge(args[0].value, args[1:2], args[2:])
	} else if isOne {
		return []scalar{f.onFloats(kernel.Signature{Op: op, Result: function.Result}, args)}
	}
	caller := *f
	f.function, f.locals = function, map[string][]scalar{}
	for _, param := range function.Params {
		count := len(param.Type.Scalars())
		f.locals[param.Name], args = args[:count], args[count:]
	}
	result := f.run(function.Body.Args)
	f.function, f.line, f.locals = caller.function, caller.line, caller.locals
	return result
}

// run returns the result of the statements, or nil if they do not return.
func (f *follower) run(statements []*kernel.Node) []scalar {
	for i, n := range statements {
		f.line = n.Line
		switch n.Op {
		case kernel.Declare:
			f.locals[n.Name] = f.evaluate(n.Args[0])
		case kernel.Assign:
			assigned, name := f.evaluate(n.Args[1]), n.Args[0].Root().Name
			f.locals[name] = slices.Clone(f.locals[name])
			copy(f.evaluate(n.Args[0]), assigned)
		case kernel.Return:
			return f.evaluate(n.Args[0])
		case kernel.If:
			return f.branch(n, statements[i+1:])
		default:
			panic(rarePath{})
		}
	}
	return nil
}

// attempt runs statements for some of the lanes, and leaves the locals as they were.
func (f *follower) attempt(statements []*kernel.Node, lanes *value) (end outcome) {
	before := *f
	defer func() {
		if problem := recover(); problem == (rarePath{}) {
			end, f.rare = outcome{isRare: true}, before.rare
		} else if problem != nil {
			panic(problem)
		}
		f.function, f.line, f.locals, f.path = before.function, before.line, before.locals, before.path
	}()
	f.locals, f.path = maps.Clone(f.locals), f.and(f.path, lanes)
	result := f.run(statements)
	return outcome{result: result, locals: f.locals}
}

// branch runs an if statement, and the statements that follow it. If it can return, those become a part of each side.
func (f *follower) branch(n *kernel.Node, rest []*kernel.Node) []scalar {
	holds := f.evaluate(n.Args[0])[0].value
	if holds.isConstant() {
		return f.run(slices.Concat(n.Args[2-holds.bits>>63].Args, rest))
	}
	var inEach []*kernel.Node
	n.Walk(func(part *kernel.Node) {
		if part.Op == kernel.Return && rest != nil {
			inEach, rest = rest, nil
		}
	})
	yes := f.attempt(slices.Concat(n.Args[1].Args, inEach), holds)
	no := f.attempt(slices.Concat(n.Args[2].Args, inEach), f.not(holds))
	if yes.isRare {
		yes, no, holds = no, yes, f.not(holds)
	}
	switch {
	case yes.isRare:
		panic(rarePath{})
	case no.isRare:
		f.rare, f.locals = f.or(f.rare, f.and(f.path, f.not(holds))), yes.locals
	case yes.result != nil:
		yes.result = f.merge(holds, yes.result, no.result)
	default:
		for _, name := range slices.Sorted(maps.Keys(f.locals)) {
			f.locals[name] = f.merge(holds, yes.locals[name], no.locals[name])
		}
	}
	if yes.result != nil {
		return yes.result
	}
	return f.run(rest)
}

func (f *follower) merge(condition *value, yes, no []scalar) []scalar {
	merged := slices.Clone(yes)
	for i := range merged {
		if yes[i] != no[i] {
			merged[i] = scalar{value: f.choose(condition, yes[i].value, no[i].value), Type: yes[i].Type, fits: yes[i].fits && no[i].fits}
		}
	}
	return merged
}

// evaluate returns, for a local or a part of one, the local's own scalars.
func (f *follower) evaluate(n *kernel.Node) []scalar {
	var args []scalar
	switch n.Op {
	case kernel.Constant, kernel.Zero:
		for _, t := range n.Type.Scalars() {
			args = append(args, f.known(t, n.Value))
		}
		return args
	case kernel.Local:
		return f.locals[n.Name]
	case kernel.Table:
		return f.evaluate(n.Callee.Body)
	case kernel.Member:
		whole := f.evaluate(n.Args[0])
		for _, earlier := range n.Args[0].Type.Members()[:n.Value] {
			whole = whole[len(earlier.Scalars()):]
		}
		return whole[:len(n.Type.Scalars())]
	case kernel.Index:
		return f.element(n)
	case kernel.Call:
		if strings.HasSuffix(n.Callee.Name, rareSuffix) {
			panic(rarePath{})
		}
	}
	for _, arg := range n.Args {
		args = append(args, f.evaluate(arg)...)
	}
	switch n.Op {
	case kernel.Compose:
		return args
	case kernel.Call:
		return f.call(n.Callee, args)
	}
	return []scalar{f.operate(kernel.SignatureOf(n), args)}
}

func (f *follower) element(n *kernel.Node) []scalar {
	index, size := f.evaluate(n.Args[1])[0], len(n.Type.Scalars())
	length, _ := n.Args[0].Type.Array()
	if index.isKnown {
		return f.evaluate(n.Args[0])[int(min(index.bits, uint64(length-1)))*size:][:size]
	}
	if n.Args[0].Op != kernel.Table || slices.ContainsFunc(n.Type.Scalars(), func(t kernel.Type) bool { return t != kernel.F64 }) {
		f.refuse("only a table of float64 can be read at an index that differs from lane to lane")
	}
	return f.lookUp(n.Args[0].Callee, index.value, length, size)
}

// lookUp reads a row for each lane, two columns at a time. That is several times as fast as AVX2's own gather.
func (f *follower) lookUp(source *kernel.Function, index *value, length, columns int) []scalar {
	entries := f.evaluate(source.Body)
	shift := 1
	for 1<<shift < columns {
		shift++
	}
	padded := &table{name: strings.ReplaceAll(source.Name, ".", "_"), words: make([]uint64, length<<shift)}
	for i, entry := range entries {
		padded.words[i/columns<<shift+i%columns] = entry.bits
	}
	if isMasked := index.mnemonic == "VPAND" && index.args[1].isConstant() && uint32(index.args[1].bits) < uint32(length); !isMasked {
		index = f.op("VPMINUD", index, f.splat(uint64(length-1)))
	}
	offsets := f.opWith("VPSLLD", shift+3, index)
	row := make([]scalar, columns)
	for column := range row {
		pair := func(lane int) *value {
			return f.intern(value{mnemonic: rows, args: []*value{offsets}, immediate: 8 * (column &^ 1), operand: lane, table: padded})
		}
		row[column] = scalar{value: f.op([]string{"VUNPCKLPD", "VUNPCKHPD"}[column&1], pair(0), pair(1)), Type: kernel.F64}
		if f.isSingle {
			row[column].value = f.intern(value{mnemonic: rows, args: []*value{offsets}, immediate: 8 * column, table: padded})
		}
	}
	return row
}
