// Package profile sets the errors of a subject's candidates against one real variable, on axes that they share.
package profile

import (
	"context"
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/view/axis"
	"github.com/argand/argand/lab"
)

// Request asks for the errors of every candidate as the one variable that is not Fixed runs through a range.
type Request struct {
	lab.Subject
	Format fp.Format `json:"format"`
	lab.Method
	lab.Bounds
	Fixed   map[string]string `json:"fixed,omitempty"`
	Samples uint64            `json:"samples"`
}

// Profile has a chart for each part of the result.
type Profile struct {
	X      axis.Axis  `json:"x"`
	Bins   []axis.Bin `json:"bins"`
	Low    string     `json:"low"`
	High   string     `json:"high"`
	Device string     `json:"device"`
	Charts []Chart    `json:"charts"`
}

// Chart has the greatest error of one part in each bin.
type Chart struct {
	Name   string    `json:"name"`
	Unit   string    `json:"unit"`
	Y      axis.Axis `json:"y"`
	Curves []Curve   `json:"curves"`
}

// Curve is one candidate's errors. Each path is x, y, x, y, …, from 0 to 1; an infinite error is at the top.
type Curve struct {
	Candidate string          `json:"candidate"`
	Paths     [][]float64     `json:"paths"`
	Points    []lab.UlpsPoint `json:"points"`
	Worst     *lab.UlpsCase   `json:"worst"`
}

// Measure tries every candidate on the same arguments.
func Measure(ctx context.Context, l *lab.Lab, r Request, progress lab.Progress) (*Profile, error) {
	names, err := r.Candidates()
	if err != nil {
		return nil, err
	}
	reports := make([]*lab.UlpsReport, len(names))
	for i, name := range names {
		request := lab.UlpsRequest{
			Function: r.Text, Real: r.Real, Tier: r.Tier, Candidate: name, Method: r.Method,
			Format: r.Format, Low: r.Low, High: r.High, Fixed: r.Fixed, Samples: r.Samples,
		}
		reports[i], err = l.Ulps(ctx, request, func(done, total uint64) {
			if progress != nil {
				progress(uint64(i)*total+done, uint64(len(names))*total)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	first := reports[0]
	p := &Profile{X: first.X, Bins: first.Bins, Low: first.Low.Text, High: first.High.Text, Device: first.Device}
	for part, own := range first.Parts {
		chart, worst := Chart{Name: own.Name, Unit: own.Unit}, 0.0
		for i, report := range reports {
			measured := report.Parts[part]
			chart.Curves = append(chart.Curves, Curve{names[i], [][]float64{}, append([]lab.UlpsPoint{}, measured.Points...), measured.Worst})
			for _, point := range measured.Points {
				worst = max(worst, float64(point.Error))
			}
		}
		var height func(float64) float64
		chart.Y, height = axis.OfErrors(own.Unit, math.Min(worst, math.MaxFloat64))
		for i := range chart.Curves {
			chart.Curves[i].trace(p.Bins, height)
		}
		p.Charts = append(p.Charts, chart)
	}
	return p, nil
}

// trace leaves a gap where a bin has no judged sample.
func (c *Curve) trace(bins []axis.Bin, height func(float64) float64) {
	for i := range c.Points {
		point := &c.Points[i]
		if point.Height = height(float64(point.Error)); i == 0 || c.Points[i-1].Bin != point.Bin-1 {
			c.Paths = append(c.Paths, nil)
		}
		path, bin := &c.Paths[len(c.Paths)-1], bins[point.Bin]
		*path = append(*path, (bin.Left+bin.Right)/2, point.Height)
	}
}
