// Package plot draws the lab's maps as a figure, with titles, axes and a legend.
package plot

import (
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/draw"

	"github.com/argand/argand/internal/view/axis"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
)

// A Figure is panels of one scene.
type Figure struct {
	Panels []*lab.Map
	Footer string // follows the scene's caption
	Dark   bool
}

// The measures of a figure, in pixels.
const (
	margin     = 20
	lineHeight = 22
	tickLength = 5
	swatch     = 14
	// A small map is enlarged by a whole factor, until its axes have room.
	smallestSide = 300
)

// Draw returns the figure's picture.
func (f Figure) Draw() (*image.RGBA, error) {
	pen, err := newPen(f.Dark)
	if err != nil {
		return nil, err
	}
	layout := f.Panels[0].Layout
	size := image.Pt(enlarged(layout.Scene.Width), enlarged(layout.Scene.Height))
	tickWidth := 0
	for _, tick := range layout.Y.Ticks {
		tickWidth = max(tickWidth, pen.tickWidth(tick))
	}
	// The map lies at inset within its cell of the grid.
	inset := image.Pt(lineHeight+tickWidth+2*tickLength, 2*lineHeight+tickLength)
	cell := inset.Add(size).Add(image.Pt(margin+tickWidth/2, 2*lineHeight+margin))
	for _, panel := range f.Panels {
		cell.X = max(cell.X, inset.X+textWidth(pen.heading, shortened(panel.Title))+margin)
	}
	columns, rows := grid(len(f.Panels))
	width := max(margin+columns*cell.X, f.legendColumn(pen)+margin)

	legend, legendHeight := f.placeLegend(pen, width-margin)
	notes := slices.Concat(pen.wrap(layout.Caption, width-2*margin), pen.wrap(f.Footer, width-2*margin))
	top := margin + rows*cell.Y
	pen.begin(width, top+legendHeight+len(notes)*lineHeight+margin)
	for i, panel := range f.Panels {
		corner := image.Pt(margin+i%columns*cell.X, margin+i/columns*cell.Y).Add(inset)
		f.drawPanel(pen, panel, image.Rectangle{corner, corner.Add(size)}, inset.X)
	}
	palette := f.Panels[0].Legend.Palette(f.Dark)
	for i, item := range legend {
		at := item.at.Add(image.Pt(margin, top))
		box := image.Rect(0, 0, swatch, swatch).Add(at)
		pen.fill(box, pen.faint)
		pen.fill(box.Inset(1), color.RGBA{palette[i][0], palette[i][1], palette[i][2], 0xff})
		pen.write(pen.body, pen.ink, at.X+swatch+8, at.Y+swatch-2, legendText(item.LegendEntry))
	}
	for i, line := range notes {
		pen.write(pen.body, pen.faint, margin, top+legendHeight+(i+1)*lineHeight-4, line)
	}
	return pen.picture, nil
}

// Pixels returns about how many pixels a figure of so many panels has.
func Pixels(s scene.Scene, panels int) int {
	return enlarged(s.Width) * enlarged(s.Height) * panels
}

func enlarged(side int) int { return (smallestSide + side - 1) / side * side }

// grid arranges panels a little wider than they are high.
func grid(panels int) (columns, rows int) {
	for rows = 1; rows*(rows+2) < panels; {
		rows++
	}
	return (panels + rows - 1) / rows, rows
}

func (f Figure) drawPanel(pen *pen, panel *lab.Map, area image.Rectangle, left int) {
	bounds := image.Rect(0, 0, panel.Scene.Width, panel.Scene.Height)
	painted := &image.RGBA{Pix: panel.Pixels(f.Dark), Stride: 4 * bounds.Dx(), Rect: bounds}
	pen.fill(area.Inset(-1), pen.faint)
	draw.NearestNeighbor.Scale(pen.picture, area, painted, bounds, draw.Src, nil)
	pen.frame(area, left, panel.Title, panel.Summary, panel.X, panel.Y)
}

// shortened cuts a long formula to the length of a heading.
func shortened(title string) string {
	const longest = 72
	if letters := []rune(title); len(letters) > longest {
		return string(letters[:longest-1]) + "…"
	}
	return title
}

// frame writes the heading above an area, and the axes beside it, within so many pixels on its left.
func (p *pen) frame(area image.Rectangle, left int, title, summary string, across, up axis.Axis) {
	p.write(p.heading, p.ink, area.Min.X, area.Min.Y-lineHeight-8, shortened(title))
	p.write(p.body, p.faint, area.Min.X, area.Min.Y-9, summary)

	for _, tick := range across.Ticks {
		x := area.Min.X + int(tick.At*float64(area.Dx()-1))
		p.fill(image.Rect(x, area.Max.Y, x+1, area.Max.Y+tickLength), p.faint)
		p.writeTick(x-p.tickWidth(tick)/2, area.Max.Y+lineHeight+1, tick)
	}
	for _, tick := range up.Ticks {
		y := area.Max.Y - 1 - int(tick.At*float64(area.Dy()-1))
		p.fill(image.Rect(area.Min.X-tickLength, y, area.Min.X, y+1), p.faint)
		p.writeTick(area.Min.X-2*tickLength-p.tickWidth(tick), y+5, tick)
	}
	centre := area.Min.Add(area.Max).Div(2)
	p.write(p.body, p.ink, centre.X-textWidth(p.body, across.Label)/2, area.Max.Y+2*lineHeight, across.Label)
	p.writeUpwards(area.Min.X-left, centre.Y, up.Label)
}

type legendItem struct {
	colour.LegendEntry
	at image.Point
}

func legendText(entry colour.LegendEntry) string { return entry.Name + ": " + entry.Meaning }

// legendColumn returns the width of a column of the legend, with the gap after it.
func (f Figure) legendColumn(pen *pen) (width int) {
	for _, entry := range f.Panels[0].Legend {
		width = max(width, swatch+textWidth(pen.body, legendText(entry))+2*margin)
	}
	return width
}

// placeLegend sets the legend in as many columns as fit.
func (f Figure) placeLegend(pen *pen, width int) (items []legendItem, height int) {
	entries, columnWidth := f.Panels[0].Legend, f.legendColumn(pen)
	columns := width / columnWidth
	rows := (len(entries) + columns - 1) / columns
	for i, entry := range entries {
		items = append(items, legendItem{entry, image.Pt(i/rows*columnWidth, i%rows*lineHeight)})
	}
	return items, rows * lineHeight
}
