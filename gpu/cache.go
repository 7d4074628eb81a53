package gpu

import (
	"context"
	"slices"
	"sync"
)

// cachedPipelines is room for every scheme in every format, with some to spare.
const cachedPipelines = 256

type pipelineKey struct{ source, entry string }

// A compilation's other fields may be read once done is closed.
type compilation struct {
	key      pipelineKey
	done     chan struct{}
	pipeline *pipeline
	err      error
}

// A pipelineCache keeps the pipelines used last, and those still being compiled.
type pipelineCache struct {
	mu     sync.Mutex
	recent []*compilation // the oldest first
}

// get calls compile unless the key is cached or already being compiled. No compiler
// can be interrupted, so a cancelled call leaves it running for whoever asks next.
func (c *pipelineCache) get(ctx context.Context, key pipelineKey, compile func() (*pipeline, error)) (*pipeline, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	job := c.findOrStart(key, compile)
	select {
	case <-job.done:
		return job.pipeline, job.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *pipelineCache) findOrStart(key pipelineKey, compile func() (*pipeline, error)) *compilation {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.recent, func(job *compilation) bool { return job.key == key }); i >= 0 {
		job := c.recent[i]
		c.recent = append(slices.Delete(c.recent, i, i+1), job)
		return job
	}
	if len(c.recent) == cachedPipelines {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	job := &compilation{key: key, done: make(chan struct{})}
	c.recent = append(c.recent, job)
	go func() {
		defer close(job.done)
		if job.pipeline, job.err = compile(); job.err != nil {
			c.forget(job) // The cause may pass, as a lack of memory does.
		}
	}()
	return job
}

func (c *pipelineCache) forget(failed *compilation) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent = slices.DeleteFunc(c.recent, func(job *compilation) bool { return job == failed })
}

func (c *pipelineCache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent = nil
}
