package gpu

import "context"

func findAdapters(context.Context) ([]adapter, error) { return nil, ErrNoAdapter }
