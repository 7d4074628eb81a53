//go:build js && wasm

package bridge

import (
	"encoding/json"
	"fmt"
	"strings"
	"syscall/js"
	"time"

	"github.com/hack-pad/safejs"
)

const reportInterval = 25 * time.Millisecond

// A Call is one request in progress.
type Call struct {
	job        js.Value
	lastReport time.Time
}

func (c *Call) decode(request any) error {
	decoder := json.NewDecoder(strings.NewReader(c.job.Get("request").String()))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(request); err != nil {
		return fmt.Errorf("bad request: %w", err)
	}
	return nil
}

// Attachment returns what the caller sent beside the request.
func (c *Call) Attachment() safejs.Value { return safejs.Safe(c.job.Get("attachment")) }

// Attach adds a property to the result. The value is given away, so it must be transferable between threads.
func (c *Call) Attach(property string, value safejs.Value) {
	c.job.Call("attach", property, safejs.Unsafe(value))
}

// Progress tells the caller how much is done, and waits for a turn of the event loop, in which a cancellation or
// another call can arrive. Sleeping would not do: two busy goroutines would keep each other's sleep filled.
func (c *Call) Progress(done, total uint64) {
	if time.Since(c.lastReport) < reportInterval {
		return
	}
	c.job.Call("report", float64(done), float64(total))
	turn := make(chan struct{})
	wake := js.FuncOf(func(js.Value, []js.Value) any { close(turn); return nil })
	defer wake.Release()
	js.Global().Call("argandNextTurn", wake)
	<-turn
	c.lastReport = time.Now()
}
