package gpu

const (
	TransferSize    = transferSize
	CachedPipelines = cachedPipelines
)

// Lose destroys the WebGPU device behind the backend's back.
func Lose(d Device) { d.(*device).backend.(interface{ lose() }).lose() }
