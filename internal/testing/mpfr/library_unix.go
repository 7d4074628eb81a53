//go:build (linux || darwin) && (amd64 || arm64)

package mpfr

import (
	"runtime"
	"sync"

	"github.com/ebitengine/purego"
)

var (
	library   uintptr
	symbols   sync.Map
	setDouble func(n uintptr, x float64, mode int32) int32
)

// load opens MPC, through which MPFR's symbols are found too.
func load() (err error) {
	name := "libmpc.so.3"
	if runtime.GOOS == "darwin" {
		name = "libmpc.3.dylib"
	}
	if library, err = purego.Dlopen(name, purego.RTLD_NOW); err != nil {
		return err
	}
	if _, err = purego.Dlsym(library, "mpfr_sinpi"); err != nil { // new in 4.2
		return err
	}
	purego.RegisterLibFunc(&setDouble, library, "mpfr_set_d")
	return nil
}

func call(name string, args ...uintptr) int32 {
	symbol, ok := symbols.Load(name)
	if !ok {
		address, err := purego.Dlsym(library, name)
		if err != nil {
			panic(err)
		}
		symbol, _ = symbols.LoadOrStore(name, address)
	}
	result, _, _ := purego.SyscallN(symbol.(uintptr), args...)
	return int32(result)
}

func setFloat(n number, x float64) { setDouble(n.address(), x, toNearest) }
