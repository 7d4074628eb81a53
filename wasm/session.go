//go:build js && wasm

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

// A bench is a lab with the device that it computes on and draws with.
type bench struct {
	lab     *lab.Lab
	device  gpu.Device // nil on the CPU
	painter painter
	adopted bool // the device is the caller's, so no other can take its place
}

// A session outlives its bench, which is replaced when the device is lost.
type session struct {
	bench   *bench
	added   map[string][]byte // the IR of the user's schemes, by name
	options gpu.Options
	opening sync.Mutex
	losses  chan error // holds the outcome of replacing a device, until someone asks
}

func newSession() *session {
	return &session{bench: &bench{lab: lab.New(nil), painter: cpuPainter{}}, added: map[string][]byte{}, losses: make(chan error, 1)}
}

type openRequest struct {
	Device     string `json:"device"`
	NoSoftware bool   `json:"noSoftware"`
}

type openResult struct {
	lab.Device
	Fallback string `json:"fallback,omitempty"`
}

// open takes any WebGPU adapter unless told otherwise: on the page, even software is what the user came to see.
func (s *session) open(ctx context.Context, _ *bridge.Call, request openRequest) (openResult, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	var result openResult
	var device gpu.Device
	switch request.Device {
	case "cpu":
	case "auto", "gpu":
		s.options = gpu.Options{NoSoftware: request.NoSoftware}
		opened, err := gpu.Open(ctx, s.options)
		switch {
		case err == nil:
			device = opened
		case request.Device == "gpu":
			return result, err
		default:
			result.Fallback = err.Error()
		}
	default:
		return result, fmt.Errorf("%q is not a device; choose auto, gpu or cpu", request.Device)
	}
	err := s.moveTo(device)
	result.Device = s.bench.lab.Device()
	return result, err
}

// adopt computes from now on on the GPUDevice that is the call's attachment.
func (s *session) adopt(_ context.Context, call *bridge.Call, _ struct{}) (lab.Device, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	attachment, err := call.Attachment()
	if err != nil {
		return lab.Device{}, err
	}
	device, err := gpu.AdoptDevice(attachment)
	if err != nil {
		return lab.Device{}, err
	}
	if err := s.moveTo(device); err != nil {
		return lab.Device{}, err
	}
	s.bench.adopted = true
	return s.bench.lab.Device(), nil
}

// newLab returns a lab that knows the user's schemes.
func (s *session) newLab(device gpu.Device) (*lab.Lab, error) {
	l := lab.New(device)
	for name, ir := range s.added {
		if err := l.AddScheme(name, ir); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (s *session) moveTo(device gpu.Device) error {
	l, err := s.newLab(device)
	if err != nil {
		return err
	}
	next := &bench{lab: l, device: device, painter: cpuPainter{}}
	if device != nil {
		next.painter = &gpuPainter{device: device}
	}
	previous := s.bench
	s.bench = next
	previous.lab.Close()
	if previous.device != nil {
		_ = previous.device.Close() // a lost device has nothing left to free
	}
	return nil
}

// replace opens a new device in place of a lost one, unless another call has done so already.
func (s *session) replace(ctx context.Context, lost *bench) (err error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	if s.bench != lost {
		return nil
	}
	fmt.Fprintln(os.Stderr, "argand: the WebGPU device was lost; opening another")
	defer func() {
		select {
		case s.losses <- err:
		default:
		}
	}()
	device, err := gpu.Open(context.WithoutCancel(ctx), s.options)
	if err != nil {
		return fmt.Errorf("%w, and no other would open: %w", gpu.ErrDeviceLost, err)
	}
	return s.moveTo(device)
}

// replacement waits until a device has been lost, and names the one that took its place, which may be of another adapter.
func (s *session) replacement(ctx context.Context, _ *bridge.Call, _ struct{}) (lab.Device, error) {
	select {
	case err := <-s.losses:
		return s.bench.lab.Device(), err
	case <-ctx.Done():
		return lab.Device{}, ctx.Err()
	}
}

// onDevice makes a method of work that needs the device. If that is lost, the work is done once more on a new one.
func onDevice[Request, Result any](s *session, work func(context.Context, *bench, *bridge.Call, Request) (Result, error)) bridge.Method {
	return bridge.Handle(func(ctx context.Context, call *bridge.Call, request Request) (Result, error) {
		b := s.bench
		result, err := work(ctx, b, call, request)
		if b.adopted || !errors.Is(err, gpu.ErrDeviceLost) && !errors.Is(err, gpu.ErrClosed) {
			return result, err
		}
		if err := s.replace(ctx, b); err != nil {
			return result, err
		}
		return work(ctx, s.bench, call, request)
	})
}
