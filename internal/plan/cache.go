package plan

import "sync"

// A Cache keeps what has been made for plans: programs for the CPU, or pipelines that an adapter has passed its checks on.
// The zero value is empty, and goroutines may share it.
type Cache struct {
	mu            sync.Mutex
	kept, passing map[any]any
}

const (
	// mostKept is room for every scheme in every format.
	mostKept = 256
	// mostPassing is room for the studies of a few formulas. Each holds a library of a megabyte or so, and a user may type
	// formulas, or edit a scheme, all day.
	mostPassing = 48
)

// Cached returns what was made for a key, and calls build if nothing was. A failure is not kept.
func Cached[T any](c *Cache, key any, build func() (T, error)) (T, error) {
	return cachedIn(c, &c.kept, mostKept, key, build)
}

// CachedInPassing is Cached for what is made of a user's code. It keeps fewer, and they do not push out Argand's own.
func CachedInPassing[T any](c *Cache, key any, build func() (T, error)) (T, error) {
	return cachedIn(c, &c.passing, mostPassing, key, build)
}

func cachedIn[T any](c *Cache, shelf *map[any]any, most int, key any, build func() (T, error)) (T, error) {
	c.mu.Lock()
	kept, found := (*shelf)[key]
	c.mu.Unlock()
	if found {
		return kept.(T), nil
	}
	made, err := build()
	if err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if *shelf == nil || len(*shelf) >= most {
			*shelf = map[any]any{}
		}
		(*shelf)[key] = made
	}
	return made, err
}
