package plot

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"github.com/argand/argand/lab"
)

// Errors draws the greatest error in each bin of the argument, in a panel for each part of each report.
func Errors(reports []*lab.UlpsReport) (*image.RGBA, error) {
	pen, err := newPen(false)
	if err != nil {
		return nil, err
	}
	panels := 0
	for _, report := range reports {
		panels += len(report.Parts)
	}
	size, inset := image.Pt(768, 220), image.Pt(3*lineHeight, 2*lineHeight+tickLength)
	cell := inset.Add(size).Add(image.Pt(2*margin, 2*lineHeight+margin))
	columns := (panels + 2) / 3
	for columns > 1 && 2*columns*columns > panels {
		columns--
	}
	rows := (panels + columns - 1) / columns
	pen.begin(margin+columns*cell.X, 2*margin+rows*cell.Y)
	panel := 0
	for _, report := range reports {
		for _, part := range report.Parts {
			corner := image.Pt(margin+panel%columns*cell.X, margin+panel/columns*cell.Y).Add(inset)
			drawErrors(pen, report, part, image.Rectangle{corner, corner.Add(size)}, inset.X)
			panel++
		}
	}
	footer := fmt.Sprintf("The greatest error in each bin, judged against the true value. Computed by Argand on %s.", reports[0].Device)
	pen.write(pen.body, pen.faint, margin, margin+rows*cell.Y, footer)
	return pen.picture, nil
}

func drawErrors(pen *pen, report *lab.UlpsReport, part lab.UlpsPart, area image.Rectangle, left int) {
	bar, rule := color.RGBA{31, 78, 140, 255}, color.RGBA{225, 222, 213, 255}
	across := func(at float64) int { return area.Min.X + int(at*float64(area.Dx()-1)) }
	up := func(at float64) int { return area.Max.Y - 1 - int(at*float64(area.Dy()-1)) }
	pen.fill(area.Inset(-1), pen.faint)
	pen.fill(area, pen.paper)
	for _, tick := range part.Y.Ticks {
		pen.fill(image.Rect(area.Min.X, up(tick.At), area.Max.X, up(tick.At)+1), rule)
	}
	for _, point := range part.Points {
		bin := report.Bins[point.Bin]
		pen.fill(image.Rect(across(bin.Left), up(point.Height), max(across(bin.Right)-1, across(bin.Left)+1), area.Max.Y), bar)
	}
	title, summary := cmp.Or(report.Candidate, report.Function), fmt.Sprintf("%s tier, %v, %d arguments", report.Tier, report.Format, report.Samples)
	if len(report.Parts) > 1 {
		title += ": " + part.Name
	}
	if part.Worst != nil {
		summary += fmt.Sprintf(": at most %.3g %s", part.Worst.Error, part.Unit)
	}
	pen.frame(area, left, title, summary, report.X, part.Y)
}
