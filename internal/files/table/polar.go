package table

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/setting"
)

// A polar turns a magnitude and an angle into a real and an imaginary part.
type polar struct {
	columns           []column
	at                int // the magnitude's place among a row's scalars
	decibels, degrees bool
	unstated          bool // the angle has no unit, and a name that mathematics gives to radians
}

func says(c column, any ...string) bool {
	return slices.ContainsFunc(words(c.name), func(word string) bool { return slices.Contains(any, word) })
}

// ofAMagnitude matches what is left of a name such as ln_abs or mag_squared without its word for a magnitude.
var ofAMagnitude = regexp.MustCompile(`^(ln|lg|log\d+|sq|sqr|squared?|\^?2|²)$`)

// stemOf returns what a column is a half of. One that is known only by its number has no stem.
func stemOf(c column) string {
	if h, _ := halfOf(c); !isWhole(key(c.name)) {
		return h.stem
	}
	return ""
}

// checkUnit refuses a column in decibels or degrees for a field that takes neither.
func checkUnit(s slot) error {
	if s.field.Unscaled && says(s.column, "db", "dbm", "logmag", "deg", "degree", "degrees", "°") {
		return fmt.Errorf("column %v is in decibels or degrees, and %s is taken as it stands, an angle in radians; convert the column. "+
			"A function of a complex number, such as cproj, converts a magnitude and an angle itself", s.column, s.field.Name)
	}
	return nil
}

func newPolar(g group, at int) (polar, error) {
	size, turn := g.columns[0], g.columns[1]
	p := polar{columns: g.columns, at: at, decibels: strings.HasPrefix(key(size.name), "db") || says(size, "db", "logmag") || says(size, "log") && says(size, "mag", "magnitude")}
	x, y := stemOf(size), stemOf(turn)
	switch {
	case says(size, "dbm"):
		return p, fmt.Errorf("column %v is a power, and a magnitude is needed; if it is 20·log10 of one, call it [dB]", size)
	case ofAMagnitude.MatchString(x) && x != y || says(size, "log") && !p.decibels:
		return p, fmt.Errorf("column %v may be a logarithm or a square, and a magnitude is needed; convert it or, if it is 20·log10 of one, call it [dB]", size)
	case x != y && x != "" && y != "":
		return p, fmt.Errorf("columns %v and %v are named as the magnitude and the angle of different things; if they belong together, give them one stem", size, turn)
	case says(turn, "pi", "π"):
		return p, fmt.Errorf("column %v is an angle in neither degrees nor radians; convert it", turn)
	case says(turn, "deg", "degree", "degrees", "°"):
		p.degrees = true
	case says(turn, "rad", "radian", "radians"):
	case says(turn, "arg", "theta", "phi") && key(turn.name) == strings.ToLower(turn.name):
		p.unstated = true
	default:
		return p, fmt.Errorf("columns %v and %v are a magnitude and an angle, which may be in degrees or in radians; %s", size, turn, p.wayOut())
	}
	return p, nil
}

func (p polar) wayOut() string {
	return fmt.Sprintf(`add [deg] or [rad] to the angle's name, in the header, or `+setting.Columns+` as "%d,%d[deg]"`, p.columns[0].index+1, p.columns[1].index+1)
}

// convert works in f64 whatever the format. Degrees go by way of half turns, so that right angles give exact parts.
func (p polar) convert(number uint64, row []value) error {
	var given [2]float64
	for i := range given {
		x, loss, err := row[p.at+i].round(fp.F64)
		if err == nil && loss == literal.Overflowed {
			err = errors.New("this is too large for f64, in which a magnitude and an angle are converted")
		}
		if err != nil {
			return place{number, p.columns[i].String()}.wrap(err)
		}
		given[i] = fp.F64.Float64(x)
	}
	size, turn := given[0], given[1]
	const fullTurn = 2*math.Pi + 0.02 // with room for 6.3
	switch {
	case p.decibels:
		size = precise.Exp10(size / 20)
	case size < 0:
		return place{number, p.columns[0].String()}.wrap(errors.New("a magnitude cannot be negative; if this is in decibels, add [dB] to the column's name"))
	}
	if p.unstated && math.Abs(turn) > fullTurn {
		return place{number, p.columns[1].String()}.wrap(fmt.Errorf("%v is more than a full turn in radians, so it may be in degrees; %s", turn, p.wayOut()))
	}
	sin, cos := precise.Sincos(turn)
	if p.degrees {
		sin, cos = precise.Sinpi(turn/180), precise.Cospi(turn/180)
	}
	for i, factor := range [2]float64{cos, sin} {
		// On an axis, even an infinite magnitude leaves the other part zero.
		if factor != 0 || math.IsNaN(size) {
			factor *= size
		}
		row[p.at+i] = value{from: fp.F64, encoding: math.Float64bits(factor)}
	}
	return nil
}
