package shrink

import (
	"bytes"
	"math"
)

// WebAssembly has no goto, and Go must be able to resume a function after any call. So Go gives a function this form:
//
//	block                   left to unwind the stack, if the function makes calls
//	  loop                  if it has jumps
//	    block block block   one for each place that can be jumped to
//	      local.get 0       the program counter
//	      br_table
//	    end ... end ... end ...
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// Every jump and call then holds numbers that appear nowhere else, and those are what gzip cannot shorten. The rewrites
// here put the same bytes, or small distances, in their place. A function of another form is left as it is.

// Instructions, and the operands that Go always gives some of them.
const (
	unreachable = "\x00"
	nop         = "\x01"
	block       = "\x02\x40"
	loop        = "\x03\x40"
	ifThen      = "\x04\x40"
	end         = "\x0b"
	br          = "\x0c"
	brIf        = "\x0d"
	brTable     = "\x0e"
	ret         = "\x0f"
	i32Const    = "\x41"
	i64Const    = "\x42"
	i32Add      = "\x6a"
	i64Add      = "\x7c"
	wrap        = "\xa7"
	extend      = "\xad"
	localGet    = "\x20"
	localSet    = "\x21"
	localTee    = "\x22"

	getPC    = localGet + "\x00"
	setPC    = localSet + "\x00"
	getSP    = localGet + "\x01"
	loadSP   = "\x23\x00" + localSet + "\x01"
	localSP  = "\x01\x7f" // the declaration of one i32
	localI64 = "\x01\x7e"

	// pushReturn comes before the return address of each call.
	pushReturn = getSP + i32Const + "\x08\x6b" + localTee + "\x01\x24\x00" + getSP
	unwind     = i32Const + "\x01"
	// unwindExit closes a function that makes calls.
	unwindExit = unreachable + end + unwind + end
)

// An address in code is a function's number, followed by this many bits of its program counter.
const pcBits = 16

// entryLocal is the local that is added to hold a function's own address. It has the same number in every function.
const entryLocal = 2

func shrunkCode(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	count := r.number()
	shrunk := appendNumber(nil, count)
	for i := 0; i < count && r.err == nil; i++ {
		shrunk = appendSized(shrunk, shrunkFunction(r.take(r.number())))
	}
	return shrunk, r.err
}

// A function is being read, and written again into code.
type function struct {
	reader
	code    []byte
	unwinds bool
	// open has the blocks around the next instruction, outermost first, each as the instruction that opened it.
	open []string
	// targets gives, for each program counter, the index in open of the block whose end it stands for.
	targets []int
	// ahead counts the blocks from before the br_table that are still open.
	ahead int
	entry int64
}

func shrunkFunction(body []byte) []byte {
	f := &function{reader: reader{rest: body}}
	groups := f.number()
	if !f.skip(localSP) {
		return body
	}
	locals := f.take(2 * (groups - 1)) // Go has fewer than 128 registers
	if !f.skip(loadSP) || !f.dispatch() {
		return body
	}
	for len(f.rest) > 0 {
		if !f.jump() && !f.call() && !f.address() && !f.skip(nop) {
			f.instruction()
		}
	}
	if f.err != nil {
		return body
	}
	shrunk := append(append(appendNumber(nil, groups+1), localSP+localI64...), locals...)
	if f.entry != 0 {
		shrunk = append(appendSigned(append(shrunk, i64Const...), int(f.entry)), localSet[0], entryLocal)
	}
	return append(append(shrunk, loadSP...), f.code...)
}

func (f *function) write(code string) { f.code = append(f.code, code...) }

// dispatch copies all up to the end of the br_table, and reports whether that has the usual form.
func (f *function) dispatch() bool {
	start := f.rest
	for {
		if f.skip(block) {
			f.open = append(f.open, block)
		} else if f.skip(loop) {
			f.open = append(f.open, loop)
		} else {
			break
		}
	}
	if !f.skip(getPC + brTable) {
		return false
	}
	for range f.number() + 1 {
		f.targets = append(f.targets, len(f.open)-1-f.number())
	}
	f.ahead = len(f.open)
	f.unwinds = f.ahead > 0 && f.open[0] == block && bytes.HasSuffix(f.rest, []byte(unwindExit))
	f.code = append(f.code, start[:len(start)-len(f.rest)]...)
	return true
}

// jump turns a jump forwards, which sets the program counter and goes round the loop, into a branch to its target.
func (f *function) jump() bool {
	r := f.reader
	conditional := r.skip(ifThen)
	if !r.skip(i32Const) {
		return false
	}
	pc := r.signed()
	if pc < 0 || pc >= int64(len(f.targets)) || !r.skip(setPC+br) {
		return false
	}
	via, branch := len(f.open)-1-r.number(), br
	if conditional {
		if !r.skip(end) {
			return false
		}
		via, branch = via+1, brIf
	}
	target := f.targets[pc]
	if via < 0 || via >= target || target >= f.ahead || f.open[via] != loop {
		return false
	}
	f.reader = r
	f.code = appendNumber(append(f.code, branch...), len(f.open)-1-target)
	return true
}

// call rewrites what comes before and after a call. The return address becomes an offset from entryLocal, which an
// optimising engine folds again, and the branch out of all blocks becomes a return.
func (f *function) call() bool {
	r := f.reader
	switch {
	case r.skip(pushReturn + i64Const):
		address := r.signed()
		if f.entry == 0 {
			f.entry = max(0, address>>pcBits<<pcBits)
		}
		if address < f.entry {
			return false
		}
		f.code = append(f.code, pushReturn+localGet+string(rune(entryLocal))+i64Const...)
		f.code = append(appendSigned(f.code, int(address-f.entry)), i64Add...)
	case f.unwinds && r.skip(brIf) && r.number() == len(f.open)-1:
		f.write(ifThen + unwind + ret + end)
	default:
		return false
	}
	f.reader = r
	return true
}

// address adds a small offset to the stack pointer in 32 bits, where Go widens it, adds, and narrows it again.
func (f *function) address() bool {
	r := f.reader
	if !r.skip(extend + i64Const) {
		return false
	}
	offset := r.signed()
	if offset < 0 || offset > math.MaxInt32 || !r.skip(i64Add+wrap) {
		return false
	}
	f.reader = r
	f.code = append(appendSigned(append(f.code, i32Const...), int(offset)), i32Add...)
	return true
}

// instruction copies one instruction. It fails at any that Go is not known to write.
func (f *function) instruction() {
	start := f.rest
	if f.skip(setPC + i32Const + "\x00" + getPC) { // an indirect call borrows the program counter
		f.write(setPC + i32Const + "\x00" + getPC)
		return
	}
	switch op := f.take(1)[0]; {
	case op == block[0], op == loop[0], op == ifThen[0]:
		f.take(1)
		f.open = append(f.open, string(op)+"\x40")
	case op == end[0]:
		f.open = f.open[:max(0, len(f.open)-1)]
		f.ahead = min(f.ahead, len(f.open))
	case op == localGet[0], op == localSet[0], op == localTee[0]:
		local := f.number()
		if local == 0 && op == localGet[0] {
			f.fail() // a jump no longer sets it
		}
		if local >= entryLocal {
			local++
		}
		f.code = appendNumber(append(f.code, op), local)
		return
	case op == br[0], op == brIf[0], op == 0x10, op == 0x23, op == 0x24, op == 0x3f, op == 0x40: // call, globals, memory's size
		f.number()
	case op == 0x11, op >= 0x28 && op <= 0x3e: // call_indirect, loads and stores
		f.number()
		f.number()
	case op == i32Const[0], op == i64Const[0]:
		f.signed()
	case op == 0x43: // f32.const
		f.take(4)
	case op == 0x44: // f64.const
		f.take(8)
	case op == 0xfc: // memory.copy, memory.fill, and the eight saturating conversions
		if !f.skip("\x0a\x00\x00") && !f.skip("\x0b\x00") && f.number() >= 8 {
			f.fail()
		}
	case op == unreachable[0], op == ret[0], op == 0x05, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4: // else, drop, select, numerics
	default:
		f.fail()
	}
	f.code = append(f.code, start[:len(start)-len(f.rest)]...)
}
