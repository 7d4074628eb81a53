package bench

import (
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/functions"
)

// compiled has no table in a browser, where every visitor would have to download it.
func compiled(function functions.Function, _ fp.Format) ([]runner, error) {
	return nil, fmt.Errorf("in a browser %s can be timed only on WebGPU; the command argand bench times it on the CPU", NameOf(function))
}
