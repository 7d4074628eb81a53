//go:build js && wasm

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/view/picture"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

// A bench is a lab with the device that it computes on.
type bench struct {
	lab     *lab.Lab
	painter picture.Painter
	device  gpu.Device // nil on the CPU
	adopted bool       // the device is the caller's, so no other can take its place
}

func newBench(l *lab.Lab, device gpu.Device) *bench {
	return &bench{lab: l, painter: picture.Painter{Lab: l}, device: device}
}

// A session outlives its bench, which is replaced when the device is lost.
type session struct {
	precedence
	bench   *bench
	added   map[string][]byte // the IR of the user's schemes, by name
	options gpu.Options
	isAuto  bool // the CPU may take over
	opening sync.Mutex
	moves   chan openResult // holds where the work last moved to by itself, until someone asks
}

func newSession() *session {
	return &session{bench: newBench(lab.New(nil), nil), added: map[string][]byte{}, moves: make(chan openResult, 1)}
}

type openRequest struct {
	Device     string `json:"device" ts:"'auto' | 'gpu' | 'cpu'"`
	NoSoftware bool   `json:"noSoftware,omitempty"`
}

// openResult says where the work is done.
type openResult struct {
	lab.Device
	Fallback string `json:"fallback,omitempty"` // why the lab is on the CPU although WebGPU was asked for
	Failed   bool   `json:"failed,omitempty"`   // the fallback is from an adapter that was in use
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
		s.options, s.isAuto = gpu.Options{NoSoftware: request.NoSoftware}, request.Device == "auto"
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
func (s *session) adopt(_ context.Context, call *bridge.Call, _ struct{}) (openResult, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	device, err := gpu.AdoptDevice(call.Attachment())
	if err != nil {
		return openResult{}, err
	}
	s.isAuto = false
	if err := s.moveTo(device); err != nil {
		return openResult{}, err
	}
	s.bench.adopted = true
	return openResult{Device: s.bench.lab.Device()}, nil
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
	if s.isAuto {
		l.FallBack(func(cause error) bool {
			if isLoss(cause) { // another device may do better
				return false
			}
			s.announce(openResult{lab.New(nil).Device(), cause.Error(), true})
			return true
		})
	}
	previous := s.bench
	s.bench = newBench(l, device)
	previous.lab.Close()
	if previous.device != nil {
		_ = previous.device.Close() // a lost device has nothing left to free
	}
	return nil
}

func isLoss(err error) bool {
	return errors.Is(err, gpu.ErrDeviceLost) || errors.Is(err, gpu.ErrClosed)
}

// announce says that the work has moved, before any result from the new place.
func (s *session) announce(move openResult) {
	if move.Fallback != "" {
		fmt.Fprintln(os.Stderr, "argand: moving to the CPU, because", move.Fallback)
	}
	select {
	case <-s.moves: // it is out of date
	default:
	}
	s.moves <- move
	runtime.Gosched()
}

// replace puts something in the place of a lost device, unless another call has done so already: a new device if that
// is worth trying and opens, and else the CPU, if that is allowed.
func (s *session) replace(ctx context.Context, lost *bench, cause error, worthTrying bool) error {
	s.opening.Lock()
	defer s.opening.Unlock()
	if s.bench != lost {
		return nil
	}
	var device gpu.Device
	if worthTrying {
		fmt.Fprintln(os.Stderr, "argand: the WebGPU device was lost; opening another")
		var err error
		if device, err = gpu.Open(context.WithoutCancel(ctx), s.options); err != nil {
			cause = fmt.Errorf("%w, and no other would open: %w", gpu.ErrDeviceLost, err)
		}
	}
	if device == nil && !s.isAuto {
		return cause
	}
	if err := s.moveTo(device); err != nil {
		return err
	}
	move := openResult{Device: s.bench.lab.Device()}
	if device == nil {
		move.Fallback, move.Failed = cause.Error(), true
	}
	s.announce(move)
	return nil
}

// replacement waits until the work has moved by itself, to another device or to the CPU, and says where.
func (s *session) replacement(ctx context.Context, _ *bridge.Call, _ struct{}) (openResult, error) {
	select {
	case move := <-s.moves:
		return move, nil
	case <-ctx.Done():
		return openResult{}, ctx.Err()
	}
}

// outlastingLoss makes a method of work that needs the device. If that is lost, the work is done again on a new one, and if
// that is lost too, on the CPU.
func outlastingLoss[Request, Result any](s *session, work func(context.Context, *bench, *bridge.Call, Request) (Result, error)) bridge.Method {
	return bridge.Handle(func(ctx context.Context, call *bridge.Call, request Request) (Result, error) {
		for losses := 0; ; losses++ {
			b := s.bench
			result, err := work(ctx, b, call, request)
			if b.adopted || !isLoss(err) || losses == 2 {
				return result, err
			}
			if err := s.replace(ctx, b, err, losses == 0); err != nil {
				return result, err
			}
		}
	})
}
