package arrays

import "sync"

// cachedShaders is as many as a device keeps pipelines.
const cachedShaders = 256

// cached returns build with a memory of its results.
func cached[Key comparable, Shader any](build func(Key) (Shader, error)) func(Key) (Shader, error) {
	var mutex sync.Mutex
	built := map[Key]func() (Shader, error){}
	return func(key Key) (Shader, error) {
		mutex.Lock()
		get, found := built[key]
		if !found {
			if len(built) == cachedShaders {
				clear(built)
			}
			get = sync.OnceValues(func() (Shader, error) { return build(key) })
			built[key] = get
		}
		mutex.Unlock()
		return get()
	}
}
