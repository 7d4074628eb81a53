package plan

import "sync"

// A Cache keeps what has been made for plans: programs for the CPU, or pipelines that an adapter has passed its checks on.
// The zero value is empty, and goroutines may share it.
type Cache struct {
	mu   sync.Mutex
	kept map[any]any
}

// mostKept is room for every scheme in every format, and keeps a user who edits a scheme all day from filling the memory.
const mostKept = 256

// Cached returns what was made for a key, and calls build if nothing was. A failure is not kept.
func Cached[T any](c *Cache, key any, build func() (T, error)) (T, error) {
	c.mu.Lock()
	kept, found := c.kept[key]
	c.mu.Unlock()
	if found {
		return kept.(T), nil
	}
	made, err := build()
	if err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.kept == nil || len(c.kept) >= mostKept {
			c.kept = map[any]any{}
		}
		c.kept[key] = made
	}
	return made, err
}
