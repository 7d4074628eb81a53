package lab

import (
	"context"
	"errors"
	"fmt"

	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/study/division"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/internal/view/scene"
)

// MapRequest asks for the error map of a method or, with Against, for the map of where two methods disagree.
type MapRequest struct {
	// Scene has the fields Format, View, Vary, Fixed, Viewport, Width, Height and Seed, as the flags of argand map.
	Scene scene.Scene `json:"scene"`
	Method
	Against *Method `json:"against,omitempty"`
	// Normwise draws the line between close and wrong at 4 roundoffs of normwise error. It does not go with Against.
	Normwise bool `json:"normwise,omitempty"`
}

// Map holds, in Cells, one byte for each pixel, row by row from the top left: an index into Legend.
type Map struct {
	scene.Layout
	Title   string        `json:"title"`
	Summary string        `json:"summary"` // "12.3% fail", or in a difference map "12.3% differ"
	Flagged float64       `json:"flagged"` // that share, from 0 to 1
	Judged  uint64        `json:"judged"`  // the pixels that it is a share of: in an error map, those that are not special
	Legend  colour.Legend `json:"legend"`
	Cells   []byte        `json:"-"`
}

func (r MapRequest) observesHardware() bool {
	return r.Arithmetic == Hardware || r.Against != nil && r.Against.Arithmetic == Hardware
}

// Map computes a map. The lab keeps the operands and exact quotients of the last scene, so
// it is quickest to ask for all the maps of one scene in a row.
func (l *Lab) Map(ctx context.Context, request MapRequest, progress Progress) (*Map, error) {
	return onDevice(ctx, l, !request.observesHardware(), func(l *Lab) (*Map, error) { return l.drawMap(ctx, request, progress) })
}

func (l *Lab) drawMap(ctx context.Context, request MapRequest, progress Progress) (*Map, error) {
	layout, err := request.Scene.Layout()
	if err != nil {
		return nil, err
	}
	asked := layout.Scene
	first, err := l.method(asked.Format, request.Method)
	if err != nil {
		return nil, err
	}
	m := &Map{Layout: layout, Title: first.String(), Legend: colour.Errors(asked.Format)}
	methods, measure := []method{first}, division.ByPart
	switch {
	case request.Normwise && request.Against != nil:
		return nil, errors.New("a map can be normwise or a difference of two methods, but not both")
	case request.Normwise:
		measure, m.Legend = division.Normwise, colour.Normwise(asked.Format)
	case request.Against != nil:
		second, err := l.method(asked.Format, *request.Against)
		if err != nil {
			return nil, err
		}
		methods, measure = append(methods, second), division.Difference
		m.Title, m.Legend = first.String()+" against "+second.String(), colour.Differences()
	}

	l.stageMutex.Lock()
	defer l.stageMutex.Unlock()
	pixels := uint64(asked.Width * asked.Height)
	if l.stage == nil || l.staged != asked {
		if err := l.setStage(ctx, asked, progress.Part(0, 2*pixels)); err != nil {
			return nil, err
		}
		progress = progress.Part(pixels, 2*pixels)
	}
	if m.Cells, err = l.stage.Paint(ctx, measure, runnable(methods), progress); err != nil {
		return nil, err
	}
	if m.Legend.Tally(m.Cells) > 0 {
		return nil, l.device.Fault(errors.New("some pixels of a map are of no class"))
	}
	if m.Judged = pixels; request.Against == nil {
		m.Judged -= m.Legend[study.Special].Count
	}
	m.Summary, m.Flagged = summary(m.Legend, m.Judged, request.Against != nil)
	return m, nil
}

func summary(legend colour.Legend, pixels uint64, isDifference bool) (words string, share float64) {
	if pixels == 0 {
		return "only special operands", 0
	}
	count, verb := legend[study.Wrong:study.Special].Total(), "fail"
	if isDifference {
		count, verb = pixels-legend[study.Same].Count, "differ"
	}
	if count == 0 {
		return "no pixel " + verb + "s", 0
	}
	share = float64(count) / float64(pixels)
	return fmt.Sprintf("%.3g%% %s", 100*share, verb), share
}

func (l *Lab) setStage(ctx context.Context, asked scene.Scene, progress Progress) error {
	l.dropStage()
	canvas, err := asked.Canvas()
	if err != nil {
		return err
	}
	l.staged = asked
	l.stage, err = l.engine.Stage(ctx, canvas, progress)
	return err
}

func (l *Lab) dropStage() {
	if l.stage != nil {
		l.stage.Release()
		l.stage = nil
	}
}
