package lab

import (
	"context"
	"errors"
	"fmt"

	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/study/division"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/internal/view/scene"
)

// MapRequest asks for the error map of a method or, with Against, for the map of where two methods disagree.
type MapRequest struct {
	Subject
	// Scene has the fields Format, View, Vary, Fixed, Viewport, Width, Height and Seed, as the flags of argand map.
	Scene scene.Scene `json:"scene"`
	Method
	Against *Method `json:"against,omitempty"`
	// Normwise draws the line between close and wrong at 4 roundoffs of normwise error. It does not go with Against.
	Normwise bool `json:"normwise,omitempty"`

	// Candidate is one of the subject's Candidates, or any rewrite, and by default its own. So is Rival, which is the one
	// that Against runs, and by default the same.
	Candidate string `json:"candidate,omitempty"`
	Rival     string `json:"rival,omitempty"`
	// Values colours the candidate's values by phase, and shades them by modulus, in place of judging them.
	Values bool `json:"values,omitempty"`
	// Soonest lets the CPU compute a candidate that the lab's adapter would take long to compile.
	Soonest bool `json:"soonest,omitempty"`
}

// Map holds, in Cells, one byte for each pixel, row by row from the top left: an index into Legend.
type Map struct {
	scene.Layout
	Title   string        `json:"title"`
	Summary string        `json:"summary"` // "12.3% fail", or in a difference map "12.3% differ"
	Flagged float64       `json:"flagged"` // that share, from 0 to 1
	Judged  uint64        `json:"judged"`  // the pixels that it is a share of: in an error map, those that are neither special nor undecided
	Legend  colour.Legend `json:"legend"`
	Cells   []byte        `json:"-"`
	// Device names where a subject's candidate was computed.
	Device string `json:"device,omitempty"`

	values []byte
}

// Pixels returns red, green, blue and alpha for each pixel, on a light ground or a dark one. A map of values has no Cells,
// and its Legend has only the values that have no phase.
func (m *Map) Pixels(dark bool) []byte {
	if m.values != nil {
		return m.values
	}
	return m.Legend.Paint(m.Cells, dark)
}

func (r MapRequest) isMovable() bool {
	isFast := r.Candidate == string(subject.Fast) || r.Rival == string(subject.Fast)
	return r.Subject.isMovable(r.Arithmetic) && !isFast && (r.Against == nil || r.Against.Arithmetic != Hardware)
}

// Map computes a map. The lab keeps the arguments and true values of the last scene, so
// it is quickest to ask for all the maps of one scene in a row.
func (l *Lab) Map(ctx context.Context, request MapRequest, progress Progress) (*Map, error) {
	return onDevice(ctx, l, request.isMovable(), func(l *Lab) (*Map, error) { return l.drawMap(ctx, request, progress) })
}

func (l *Lab) drawMap(ctx context.Context, request MapRequest, progress Progress) (*Map, error) {
	c, err := newContest(request.Scene.Format, request.Subject)
	switch {
	case err != nil:
		return nil, err
	case request.Normwise && request.Against != nil:
		return nil, errors.New("a map can be normwise or a difference of two methods, but not both")
	case request.Values && (request.Normwise || request.Against != nil):
		return nil, errors.New("a map of values judges nothing, so it can be neither normwise nor a difference")
	case c.trial != nil:
		return l.drawSubject(ctx, c, request, progress)
	case request.Values || request.Candidate+request.Rival != "":
		return nil, errors.New("a map of values, or of a rewrite, needs a function or a formula, such as 1/z")
	}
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
	m.summarise(request.Against != nil)
	return m, nil
}

// summarise takes a map whose legend has been tallied.
func (m *Map) summarise(isDifference bool) {
	m.Judged = m.Legend[:study.Special].Total()
	count, verb := m.Legend[study.Wrong:study.Special].Total(), "fail"
	if isDifference {
		m.Judged = m.Legend.Total()
		count, verb = m.Judged-m.Legend[study.Same].Count, "differ"
	}
	switch {
	case m.Judged == 0:
		m.Summary = "only special operands"
	case count == 0:
		m.Summary = "no pixel " + verb + "s"
	default:
		m.Flagged = float64(count) / float64(m.Judged)
		m.Summary = fmt.Sprintf("%.3g%% %s", 100*m.Flagged, verb)
	}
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
