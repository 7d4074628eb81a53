package gpu

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// Options choose an adapter. The zero value takes the best there is, software included.
type Options struct {
	// Adapter, if set, is the adapter's place in Adapters, from 1, or else must occur in its Info.String, in either case.
	Adapter string
	// NoSoftware refuses adapters that run on the CPU.
	NoSoftware bool
}

// An adapter is one of those that the platform's findAdapters returns, the best first.
type adapter struct {
	info Info
	open func(context.Context) (backend, error)
}

// Open opens the first of Adapters that fits the options. Where WebGPU cannot be
// had, the error wraps ErrNoLibrary, ErrLibraryVersion or ErrNoAdapter.
func Open(ctx context.Context, options Options) (Device, error) {
	adapters, err := findAdapters(ctx)
	if err != nil {
		return nil, err
	}
	chosen, err := options.choose(adapters)
	if err != nil {
		return nil, err
	}
	opened, err := chosen.open(ctx)
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", chosen.info, err)
	}
	return &device{info: chosen.info, backend: opened}, nil
}

// Adapters lists the adapters, the best first: discrete GPUs, other GPUs, software.
// A browser offers only one. It fails as Open does if there is none.
func Adapters(ctx context.Context) ([]Info, error) {
	adapters, err := findAdapters(ctx)
	var infos []Info
	for _, a := range adapters {
		infos = append(infos, a.info)
	}
	return infos, err
}

func (o Options) choose(adapters []adapter) (adapter, error) {
	var names []string
	for i, a := range adapters {
		// A longer number is a model's, such as 4090.
		named := o.Adapter == strconv.Itoa(i+1)
		if place, err := strconv.Atoi(o.Adapter); err != nil || place > 99 {
			named = strings.Contains(strings.ToLower(a.info.String()), strings.ToLower(o.Adapter))
		}
		if named && !(o.NoSoftware && a.info.Software) {
			return a, nil
		}
		names = append(names, fmt.Sprintf("%d: %s", i+1, a.info))
	}
	wanted := ""
	if o.Adapter != "" {
		wanted += fmt.Sprintf(" %q", o.Adapter)
	}
	if o.NoSoftware {
		wanted += " on a real GPU"
	}
	return adapter{}, fmt.Errorf("%w%s; found %s", ErrNoAdapter, wanted, strings.Join(names, ", "))
}
