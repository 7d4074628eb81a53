//go:build (linux || darwin || windows) && (amd64 || arm64) && !android && !ios

package gpu

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/ebitengine/purego"
)

// A listener receives a callback's first two arguments and its message.
type listener func(first, second uintptr, message string)

// A process can make only so many C callbacks, and C may not keep Go pointers. So
// there is one callback of each shape, which finds its listener by a number.
var (
	listeners    sync.Map
	lastListener atomic.Uintptr
)

func listen(l listener) (id uintptr, stop func()) {
	id = lastListener.Add(1)
	listeners.Store(id, l)
	return id, func() { listeners.Delete(id) }
}

func notify(id, first, second uintptr, message string) uintptr {
	if l, ok := listeners.Load(id); ok {
		l.(listener)(first, second, message)
	}
	return 0 // Windows wants a result.
}

// A message is a struct of two words, passed by value, which a callback on Windows
// cannot declare. So the callbacks declare words: the struct takes one, a pointer,
// on Windows on amd64, and two elsewhere. Both of the userdata arguments after it
// carry the listener's number, which is therefore in the same place either way.
var (
	// onReport is for (device, reason or kind, message) and (status, device, message).
	onReport = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(first, second, text, length, id uintptr) uintptr {
			message := foreignString{text, length}
			if runtime.GOOS == "windows" && runtime.GOARCH == "amd64" {
				message = foreign[foreignString](text, 1)[0]
			}
			return notify(id, first, second, message.String())
		})
	})
	// onMapped is for (status, message).
	onMapped = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(status, _, _, id uintptr) uintptr { return notify(id, status, 0, "") })
	})
	// onWorkDone is for (status).
	onWorkDone = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(status, id uintptr) uintptr { return notify(id, status, 0, "") })
	})
)

func callbackTo(shape, id uintptr) callbackInfo {
	return callbackInfo{mode: callbackAllowSpontaneous, callback: shape, userdata1: id, userdata2: id}
}
