package conformal

import (
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/internal/view/axis"
)

// A Mapping is a function as one candidate computes it.
type Mapping struct {
	Name  string
	Apply func(points []complex128) ([]complex128, error)
	// Spacing is the gap between its numbers at 1. A step of a few such gaps is rounding, and no jump.
	Spacing float64
}

// Drawing has the lines, and their images on axes that these share.
type Drawing struct {
	Source Plane   `json:"source"`
	True   Plane   `json:"true"`
	Images []Plane `json:"images"`
	// Points is how many evenly spaced points of the lines have a true image.
	Points int `json:"points"`
}

// Plane is one square plot.
type Plane struct {
	Name    string    `json:"name"`
	X       axis.Axis `json:"x"`
	Y       axis.Axis `json:"y"`
	Strokes []Stroke  `json:"strokes"`
	// Astray counts those of the drawing's Points whose image is missing, or further from the true one than a hundredth of
	// the plot's side and of the true one's distance from its centre.
	Astray int `json:"astray"`
	// Breaks counts the places within the plot where a line jumps, or stops for want of a value.
	Breaks int `json:"breaks"`
}

// Stroke is the lines of one colour. Each path is x, y, x, y, …, from 0 at the left and bottom to 1 at the right and top.
type Stroke struct {
	Name  string      `json:"name"`
	Zero  string      `json:"zero,omitempty" ts:"'+' | '-'"` // the sign of the zero part, if the lines lie in an axis
	Paths [][]float64 `json:"paths"`
}

const (
	longestChord = 1.0 / 100 // of a window's side
	// A chord that is still long after so many halvings is a jump.
	mostHalvings = 24
	mostSamples  = 100_000
)

type sample struct {
	at    float64
	image complex128
}

// A trace is the image of one curve.
type trace struct {
	curve
	family  int
	samples []sample
}

// A tracing is the image of all the curves under one mapping.
type tracing struct {
	Mapping
	traces []trace
	even   []complex128 // the first samples
}

// Draw maps the lines by the true function and by each candidate. It tells progress of each image that is done.
func Draw(lines Lines, variable string, exact Mapping, candidates []Mapping, progress func(done, total uint64)) (*Drawing, error) {
	families, err := lines.families()
	if err != nil {
		return nil, err
	}
	identity := Mapping{Name: variable, Apply: func(points []complex128) ([]complex128, error) { return points, nil }}
	var tracings []*tracing
	var images []complex128
	for i, m := range slices.Concat([]Mapping{identity, exact}, candidates) {
		t, err := begin(m, families)
		if err != nil {
			return nil, err
		}
		if tracings = append(tracings, t); i > 0 {
			images = append(images, t.even...)
		}
	}
	target, err := lines.window(images)
	if err != nil {
		return nil, err
	}
	planes := make([]Plane, len(tracings))
	for i, t := range tracings {
		w, of := target, "the value"
		if i == 0 {
			w, of = around(extents(t.even)), variable
		}
		if err := t.refine(w); err != nil {
			return nil, err
		}
		planes[i] = t.plane(w, families)
		if planes[i].X, planes[i].Y = w.axes(of); i > 0 {
			planes[i].Astray = astray(w, t.even, tracings[1].even)
		}
		progress(uint64(i+1), uint64(len(tracings)))
	}
	valued := slices.DeleteFunc(tracings[1].even, func(z complex128) bool { return !isDrawable(z) })
	return &Drawing{planes[0], planes[1], planes[2:], len(valued)}, nil
}

func (l Lines) window(images []complex128) (_ window, err error) {
	var spans [2]span
	spans[0], spans[1] = extents(images)
	for i, name := range []string{"u", "v"} {
		// Until it has both ends, a range is still being typed.
		if low, high, _ := strings.Cut(l.Region[name], ":"); strings.TrimSpace(low) != "" && strings.TrimSpace(high) != "" {
			if spans[i], err = l.span(name); err != nil {
				return window{}, err
			}
		}
	}
	return around(spans[0], spans[1]), nil
}

func modulus(z complex128) float64 { return math.Hypot(real(z), imag(z)) }

func astray(w window, got, want []complex128) (count int) {
	centre := complex(w.left+w.side/2, w.bottom+w.side/2)
	for i, z := range want {
		if isDrawable(z) && !(modulus(got[i]-z) <= longestChord*max(w.side, modulus(z-centre))) {
			count++
		}
	}
	return count
}

func begin(m Mapping, families []family) (_ *tracing, err error) {
	t := &tracing{Mapping: m}
	var points []complex128
	for i, f := range families {
		for _, c := range f.curves {
			samples := make([]sample, c.steps+1)
			for j := range samples {
				samples[j].at = float64(j) / float64(c.steps)
				points = append(points, c.at(samples[j].at))
			}
			t.traces = append(t.traces, trace{c, i, samples})
		}
	}
	if t.even, err = m.Apply(points); err != nil {
		return nil, err
	}
	images := t.even
	for _, each := range t.traces {
		for j := range each.samples {
			each.samples[j].image, images = images[0], images[1:]
		}
	}
	return t, nil
}

// joins reports whether the chord between two images can stand for the curve between them.
func (t *tracing) joins(w window, a, b complex128) bool {
	const roundings = 4
	return isDrawable(a) && isDrawable(b) && modulus(a-b) <= max(longestChord*w.side, roundings*t.Spacing*min(modulus(a), modulus(b)))
}

// isOpen reports whether something may be seen between two images that a chord would not show.
func (t *tracing) isOpen(w window, a, b complex128) bool {
	switch {
	case !isDrawable(a):
		return isDrawable(b) && !w.misses(b, b)
	case !isDrawable(b):
		return !w.misses(a, a)
	}
	return !w.misses(a, b) && !t.joins(w, a, b)
}

// refine halves every open step, all at once, since a mapping may run on an adapter.
func (t *tracing) refine(w window) error {
	count := len(t.even)
	for range mostHalvings {
		var points []complex128
		var waiting []*sample
		finer := make([][]sample, len(t.traces))
		for i, each := range t.traces {
			finer[i] = append(make([]sample, 0, 2*len(each.samples)), each.samples[0])
			for j, next := range each.samples[1:] {
				if last := each.samples[j]; t.isOpen(w, last.image, next.image) {
					middle := (last.at + next.at) / 2
					finer[i] = append(finer[i], sample{at: middle})
					points, waiting = append(points, each.at(middle)), append(waiting, &finer[i][len(finer[i])-1])
				}
				finer[i] = append(finer[i], next)
			}
		}
		if count += len(points); len(points) == 0 || count > mostSamples {
			break
		}
		images, err := t.Apply(points)
		if err != nil {
			return err
		}
		for i, s := range waiting {
			s.image = images[i]
		}
		for i := range finer {
			t.traces[i].samples = finer[i]
		}
	}
	return nil
}

func (t *tracing) plane(w window, families []family) Plane {
	p := Plane{Name: t.Name}
	for _, f := range families {
		p.Strokes = append(p.Strokes, Stroke{f.name, f.zero, [][]float64{}})
	}
	for _, each := range t.traces {
		stroke := &p.Strokes[each.family]
		var path []float64
		for i, s := range each.samples {
			goesOn := false
			if i+1 < len(each.samples) {
				next := each.samples[i+1].image
				if goesOn = t.joins(w, s.image, next) && !w.misses(s.image, next); t.isOpen(w, s.image, next) {
					p.Breaks++
				}
			}
			if path != nil || goesOn || isDrawable(s.image) && !w.misses(s.image, s.image) {
				path = extended(path, w, s.image)
			}
			if path != nil && !goesOn {
				stroke.Paths, path = append(stroke.Paths, path), nil
			}
		}
	}
	return p
}

// extended rounds a point to far less than a pixel, and leaves it out if the path is there already.
func extended(path []float64, w window, z complex128) []float64 {
	const grain = 1e4
	x, y := w.place(z)
	x, y = math.Round(x*grain)/grain, math.Round(y*grain)/grain
	if n := len(path); n > 0 && path[n-2] == x && path[n-1] == y {
		return path
	}
	return append(path, x, y)
}
