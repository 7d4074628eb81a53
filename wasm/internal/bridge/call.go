//go:build js && wasm

package bridge

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/hack-pad/safejs"
)

const reportInterval = 25 * time.Millisecond

// A Call is one request in progress.
type Call struct {
	job        safejs.Value
	lastReport time.Time
}

func (c *Call) text(property string) (string, error) {
	value, err := c.job.Get(property)
	if err != nil {
		return "", err
	}
	return value.String()
}

func (c *Call) decode(request any) error {
	text, err := c.text("request")
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(request); err != nil {
		return fmt.Errorf("bad request: %w", err)
	}
	return nil
}

// Attachment returns what the caller sent beside the request.
func (c *Call) Attachment() (safejs.Value, error) { return c.job.Get("attachment") }

// Attach adds a property to the result. The value is given away, so it must be transferable between threads.
func (c *Call) Attach(property string, value safejs.Value) error {
	_, err := c.job.Call("attach", property, value)
	return err
}

// Progress tells the caller how much is done, and waits for a turn of the event loop, in which a cancellation or
// another call can arrive. Sleeping would not do: two busy goroutines would keep each other's sleep filled.
func (c *Call) Progress(done, total uint64) {
	if time.Since(c.lastReport) < reportInterval {
		return
	}
	_, err := c.job.Call("report", float64(done), float64(total))
	must(err)
	turn := make(chan struct{})
	wake, err := safejs.FuncOf(func(safejs.Value, []safejs.Value) any { close(turn); return nil })
	must(err)
	defer wake.Release()
	_, err = safejs.Global().Call("argandNextTurn", wake)
	must(err)
	<-turn
	c.lastReport = time.Now()
}
