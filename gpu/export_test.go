package gpu

const (
	TransferSize    = transferSize
	CachedPipelines = cachedPipelines
)
