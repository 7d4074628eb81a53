package lab

import (
	"context"
	"fmt"
	"runtime"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/study/division"
	"github.com/argand/argand/internal/view/scene"
)

// Version is the version of the JSON form of results.
const Version = 1

// Progress is told how much of a study is done. A study calls it from its caller's goroutine, between slices of work
// of some tens of milliseconds, so in WebAssembly it is the place to sleep and let messages in. It may be nil.
type Progress func(done, total uint64)

// Part reports a stretch of work that comes after before items, of total in all.
func (p Progress) Part(before, total uint64) Progress {
	if p == nil {
		return nil
	}
	return func(done, _ uint64) { p(before+done, total) }
}

// A Lab runs studies on one device. Its methods may be called from several goroutines.
type Lab struct {
	device  *gpu.Guard // nil on the CPU
	runner  run.Runner
	engine  division.Engine
	schemes *addedSchemes
	standby *standby // nil unless the lab may fall back

	// The last scene's operands and exact quotients are kept, since maps come in sets that share them.
	stageMutex sync.Mutex
	staged     scene.Scene
	stage      division.Stage
	sheet      *sheet // the same for another subject
}

// New returns a lab that computes on the device, or on the CPU if that is nil. The device stays the caller's to close.
// A study that the device gets wrong or leaves unfinished fails with gpu.ErrFault; see also [Lab.FallBack].
func New(device gpu.Device) *Lab {
	runner := run.On(device)
	return &Lab{device: runner.Device, runner: runner, engine: division.On(runner), schemes: new(addedSchemes)}
}

// Close frees what the lab keeps between studies.
func (l *Lab) Close() {
	if l.standby != nil {
		l.standby.cpu.Close()
	}
	l.stageMutex.Lock()
	defer l.stageMutex.Unlock()
	l.dropStage()
	l.sheet = nil
}

// Device describes where a lab computes.
type Device struct {
	Name    string    `json:"name"`                                                                           // ready to show: "CPU (8 cores)", "llvmpipe (Vulkan, software)"
	Adapter *gpu.Info `json:"adapter,omitempty" ts:"{ name: string; software: boolean; shaderF16: boolean }"` // nil on the CPU
}

// Device says where the lab computes.
func (l *Lab) Device() Device { return l.current().place() }

func (l *Lab) place() Device {
	switch cores := runtime.GOMAXPROCS(0); {
	case l.device != nil:
		info := l.device.Info()
		return Device{info.String(), &info}
	case runtime.GOARCH == "wasm":
		return Device{Name: "CPU (WebAssembly)"}
	case cores == 1:
		return Device{Name: "CPU (1 core)"}
	default:
		return Device{Name: fmt.Sprintf("CPU (%d cores)", cores)}
	}
}

// Operands holds the encodings of (a + bi) / (c + di), in four columns of one length.
type Operands struct{ A, B, C, D []uint64 }

// Quotients holds the encodings of results, in two columns of one length.
type Quotients struct{ Re, Im []uint64 }

// DivideRequest asks for the quotients of many operands.
type DivideRequest struct {
	Format fp.Format
	Method
	Operands Operands
}

// Divide returns the quotients that a method gives. Without a scheme they are exact.
func (l *Lab) Divide(ctx context.Context, request DivideRequest, progress Progress) (Quotients, error) {
	return onDevice(ctx, l, request.Arithmetic != Hardware, func(l *Lab) (Quotients, error) { return l.divideColumns(ctx, request, progress) })
}

func (l *Lab) divideColumns(ctx context.Context, request DivideRequest, progress Progress) (Quotients, error) {
	method, err := l.method(request.Format, request.Method)
	if err != nil {
		return Quotients{}, err
	}
	z := request.Operands
	columns := [4][]uint64{z.A, z.B, z.C, z.D}
	if err := checkColumns(request.Format, columns); err != nil {
		return Quotients{}, err
	}
	results, err := l.runner.Run(ctx, division.Job(request.Format, method.Candidate), columns[:], progress)
	if err != nil {
		return Quotients{}, err
	}
	return Quotients{results[0], results[1]}, nil
}

func checkColumns(f fp.Format, columns [4][]uint64) error {
	width := f.Width()
	for i, column := range columns {
		if len(column) != len(columns[0]) {
			return fmt.Errorf("column %c has %d values, but column a has %d", 'a'+i, len(column), len(columns[0]))
		}
		if row := firstWiderThan(width, column); row >= 0 {
			return fmt.Errorf("column %c, index %d: %#x is not an encoding of %v, which has %d bits", 'a'+i, row, column[row], f, width)
		}
	}
	return nil
}

// firstWiderThan returns the index of the first value that has more bits, or −1. It looks at eight at a time.
func firstWiderThan(width int, column []uint64) int {
	for i := 0; i < len(column); i++ {
		if x := column[i:]; len(x) >= 8 && (x[0]|x[1]|x[2]|x[3]|x[4]|x[5]|x[6]|x[7])>>width == 0 {
			i += 7
		} else if x[0]>>width != 0 {
			return i
		}
	}
	return -1
}

// resultsAt runs a method on a few rows.
func (l *Lab) resultsAt(ctx context.Context, c *contest, m method, rows [][]uint64) ([][2]uint64, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	columns := make([][]uint64, len(rows[0]))
	for _, row := range rows {
		for i, x := range row {
			columns[i] = append(columns[i], x)
		}
	}
	results, err := l.results(ctx, c, m, columns)
	if err != nil {
		return nil, err
	}
	pairs := make([][2]uint64, len(rows))
	for i := range pairs {
		pairs[i] = [2]uint64{results[0][i], results[1][i]}
	}
	return pairs, nil
}

// results runs a method on some columns. The second column of a real result is zeros.
func (l *Lab) results(ctx context.Context, c *contest, m method, columns [][]uint64) ([2][]uint64, error) {
	job, parts := division.Job(c.format, m.Candidate), 2
	if c.trial != nil {
		job, parts = c.trial.Job(m.Candidate), c.trial.Parts
	}
	results, err := l.runner.Run(ctx, job, columns, nil)
	if err != nil {
		return [2][]uint64{}, err
	}
	return asPairs(results[:parts]), nil
}

func asPairs(parts [][]uint64) [2][]uint64 {
	if len(parts) == 1 {
		return [2][]uint64{parts[0], make([]uint64, len(parts[0]))}
	}
	return [2][]uint64(parts)
}
