package plot

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/argand/argand/internal/view/axis"
)

// A pen measures text, and once it has begun a picture, draws on that.
type pen struct {
	picture              *image.RGBA
	heading, body, small font.Face
	paper, ink, faint    color.RGBA
}

func newPen(dark bool) (*pen, error) {
	p := &pen{paper: color.RGBA{255, 255, 255, 255}, ink: color.RGBA{24, 26, 32, 255}, faint: color.RGBA{96, 100, 108, 255}}
	if dark {
		p.paper, p.ink, p.faint = color.RGBA{12, 15, 22, 255}, color.RGBA{232, 234, 238, 255}, color.RGBA{156, 162, 172, 255}
	}
	var errs [3]error
	p.heading, errs[0] = newFace(gobold.TTF, 18)
	p.body, errs[1] = newFace(goregular.TTF, 14)
	p.small, errs[2] = newFace(goregular.TTF, 11)
	return p, errors.Join(errs[:]...)
}

func newFace(ttf []byte, size float64) (font.Face, error) {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
}

func (p *pen) begin(width, height int) {
	p.picture = image.NewRGBA(image.Rect(0, 0, width, height))
	p.fill(p.picture.Rect, p.paper)
}

func (p *pen) fill(area image.Rectangle, colour color.RGBA) {
	draw.Draw(p.picture, area, image.NewUniform(colour), image.Point{}, draw.Src)
}

func textWidth(face font.Face, text string) int { return font.MeasureString(face, text).Ceil() }

// write starts text at x, on the baseline y.
func (p *pen) write(face font.Face, colour color.RGBA, x, y int, text string) {
	drawer := font.Drawer{Dst: p.picture, Src: image.NewUniform(colour), Face: face, Dot: fixed.P(x, y)}
	drawer.DrawString(text)
}

// writeUpwards turns a line of text by a right angle, with its top at x and its middle at y.
func (p *pen) writeUpwards(x, y int, text string) {
	level, width := *p, textWidth(p.body, text)
	level.begin(width, lineHeight-2)
	level.write(p.body, p.ink, 0, lineHeight-8, text)
	for along := range width {
		for down := range level.picture.Rect.Dy() {
			p.picture.SetRGBA(x+down, y+width/2-along, level.picture.RGBAAt(along, down))
		}
	}
}

func (p *pen) tickWidth(tick axis.Tick) int {
	return textWidth(p.body, tick.Text) + textWidth(p.small, tick.Power)
}

func (p *pen) writeTick(x, y int, tick axis.Tick) {
	p.write(p.body, p.ink, x, y, tick.Text)
	p.write(p.small, p.ink, x+textWidth(p.body, tick.Text), y-6, tick.Power)
}

// wrap breaks text into lines that fit a width.
func (p *pen) wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && textWidth(p.body, lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
