package flat

import "github.com/argand/argand/internal/kernel"

// Watched returns Flatten's program with a Watch for each value that is given a name, passed, returned or branched on.
// A Watch's Source is the value's expression, and its Statement the statement or the call that takes it. Dest is the
// value's position among a call's arguments or a function's results, and Target which of the value's scalars this is.
func Watched(function *kernel.Function) *Program { return flatten(function, builder{watched: true}) }

// maxWatched is the most scalars that are watched of one value, so that copying a long array does not swell a trace.
const maxWatched = 8

func (b *builder) watch(taker, value *kernel.Node, position, first int) {
	if !b.watched {
		return
	}
	scalars := value.Type.Scalars()
	for i, t := range scalars[:min(len(scalars), maxWatched)] {
		added := b.add(Watch, position, i, first+i)
		watch := &b.Instructions[added]
		watch.Result, watch.Source, watch.Statement, watch.Function = t, value, taker, b.function
	}
}

func (b *builder) watchResults(statement *kernel.Node) {
	if results := statement.Args[0]; b.watched && results.Op == kernel.Compose && results.Type.IsStruct() {
		first := b.result
		for i, result := range results.Args {
			b.watch(statement, result, i, first)
			first += size(result.Type)
		}
		return
	}
	b.watch(statement, statement.Args[0], 0, b.result)
}
