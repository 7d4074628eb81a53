package shrink

import "slices"

// Go writes a function as one ladder of blocks, so that a goroutine can resume in the middle of it:
//
//	block                        a call that returns 1 branches here, to unwind the stack
//	  loop                       every jump sets local 0 and branches here
//	    block block … block
//	      local.get 0; br_table  leaves as many blocks as skips to the place that local 0 names
//	    end  first piece  end  second piece  …
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// Each branch is a count of open blocks, which differs from one piece to the next, and so does not compress. The
// rewrites here remove most of them. Each checks the shape that makes it right, so none depends on a release of Go.

func shrunkCode(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	count := r.number()
	shrunk := appendNumber(nil, count)
	for range count {
		whole := r.take(r.number())
		body := &reader{rest: whole}
		for range 2 * body.number() { // each run of locals is a count and a type
			body.number()
		}
		function := slices.Clone(whole[:len(whole)-len(body.rest)])
		var code []instruction
		for len(body.rest) > 0 {
			code = append(code, body.instruction())
		}
		if body.err != nil {
			return nil, body.err
		}
		ladder := max(0, slices.IndexFunc(code, func(in instruction) bool { return in.nesting() != 0 }))
		for _, in := range slices.Concat(code[:ladder], withShortBranches(withDirectJumps(withReturns(code[ladder:])))) {
			function = append(function, in...)
		}
		shrunk = appendSized(shrunk, function)
	}
	return shrunk, r.err
}

// withReturns returns at once where a branch would leave the outermost block, only to return a constant.
func withReturns(code []instruction) (rewritten []instruction) {
	last := len(code) - 3
	if last < 1 || !begins(code, opBlock) || code[0][1] != noResult || !begins(code[last:], opEnd, opI32Const, opEnd) {
		return code
	}
	depth := 0
	for i, in := range code {
		if depth += in.nesting(); depth == 0 && i < last {
			return code
		}
		if in[0] == opBrIf && in.number() == depth-1 {
			rewritten = append(rewritten, instruction{opIf, noResult}, code[last+1], instruction{opReturn}, instruction{opEnd})
		} else {
			rewritten = append(rewritten, in)
		}
	}
	return rewritten
}

// withDirectJumps makes a jump forwards leave its blocks itself, and not by way of the table. That is faster too.
func withDirectJumps(code []instruction) []instruction {
	loop := slices.IndexFunc(code, func(in instruction) bool { return in[0] != opBlock })
	if loop < 0 || code[loop][0] != opLoop {
		return code
	}
	dispatch := loop + 1
	for code[dispatch][0] == opBlock {
		dispatch++
	}
	if !begins(code[dispatch:], opLocalGet, opBrTable) || code[dispatch].number() != 0 || readsOldPlace(code[dispatch+1:]) {
		return code
	}
	r := &reader{rest: code[dispatch+1][1:]}
	targets := make([]int, r.number()) // for each place, the level of the block that ends there; the outermost is 0
	for i := range targets {
		targets[i] = dispatch - 1 - r.number()
	}
	rewritten := slices.Clone(code[:dispatch])
	depth, stillOpen := dispatch, dispatch // of the blocks that were open at the table
	for rest := code[dispatch:]; len(rest) > 0; rest = rest[1:] {
		in := rest[0]
		depth += in.nesting()
		stillOpen = min(stillOpen, depth)
		if begins(rest, opI32Const, opLocalSet, opBr) && rest[1].number() == 0 && depth-1-rest[2].number() == loop {
			if place := (&reader{rest: in[1:]}).signed(); uint64(place) < uint64(len(targets)) && targets[place] > loop && targets[place] < stillOpen {
				in, rest = withNumber(opBr, depth-1-targets[place]), rest[2:]
			}
		}
		rewritten = append(rewritten, in)
	}
	return rewritten
}

// readsOldPlace reports whether code may read what a jump left in local 0. An indirect call borrows that local, but sets it first.
func readsOldPlace(code []instruction) bool {
	for i, in := range code {
		if in[0] == opLocalGet && in.number() == 0 && (i < 2 || !begins(code[i-2:], opLocalSet, opI32Const) || code[i-2].number() != 0) {
			return true
		}
	}
	return false
}

// withShortBranches turns an if that only branches into br_if.
func withShortBranches(code []instruction) (rewritten []instruction) {
	for rest := code; len(rest) > 0; rest = rest[1:] {
		in := rest[0]
		if begins(rest, opIf, opBr, opEnd) && rest[1].number() > 0 {
			in, rest = withNumber(opBrIf, rest[1].number()-1), rest[2:]
		}
		rewritten = append(rewritten, in)
	}
	return rewritten
}
