package table

import (
	"regexp"
	"slices"
	"strings"
)

// A part is what one real column holds of a complex number. Each is next to its other half: p^1.
type part uint8

const (
	realPart part = iota
	imaginaryPart
	magnitude
	angle
)

// partWords are the words that name each part. Those of one letter count only as a name's last.
var partWords = [...][]string{
	realPart:      {"real", "re", "r"},
	imaginaryPart: {"imaginary", "imag", "im", "i"},
	magnitude:     {"magnitude", "modulus", "amplitude", "logmag", "mag", "abs", "amp", "db", "dbm"},
	angle:         {"phase", "angle", "theta", "ang", "arg", "phi", "degrees", "degree", "deg", "radians", "rad", "°"},
}

// A half is a name read as that of one part.
type half struct {
	stem    string // the x of x_re
	part    part
	certain bool // as in x_re or Re(x); xr, and the "re" of "result", count only beside their other half
}

var wordPattern = regexp.MustCompile(`dBm?|°|\p{Lu}*[^\p{Lu} _.\-():\[\]"#°]+|\p{Lu}+`)

// words parts a name at its punctuation and where a capital follows a small letter, and puts it in lower case.
func words(name string) []string {
	return strings.Fields(strings.ToLower(strings.Join(wordPattern.FindAllString(name, -1), " ")))
}

func halfOf(c column) (h half, ok bool) {
	if c.holds == complexes {
		return h, false
	}
	// What stands in brackets is a unit in "x_re (V)", but the stem in "Re (x)" and the part in "S11 (dB)".
	bare, full := markedHalf(withoutUnit(c.name)), markedHalf(c.name)
	if bare.certain && (bare.stem != "" || bare.part >= magnitude || !strings.Contains(c.name, " (")) {
		return bare, true
	}
	if full.certain {
		return full, true
	}
	joined := strings.Join(words(key(c.name)), "")
	if joined == "r" || joined == "rho" {
		return half{part: magnitude}, true
	}
	for p, known := range partWords {
		for _, word := range known {
			stem, found := strings.CutSuffix(joined, word)
			if !found && len(word) > 1 {
				stem, found = strings.CutPrefix(joined, word)
			}
			if found && stem != "" {
				return half{stem, part(p), false}, true
			}
		}
	}
	return half{}, false
}

// markedHalf looks for a word of the name that says which part it is.
func markedHalf(name string) half {
	all := words(name)
	for p, known := range partWords {
		if isPart := func(word string) bool { return len(word) > 1 && slices.Contains(known, word) }; slices.ContainsFunc(all, isPart) {
			stem := slices.DeleteFunc(all, func(word string) bool { return isPart(word) || word == "part" || word == "log" })
			return half{strings.Join(stem, ""), part(p), true}
		}
	}
	return half{}
}

// A group is the columns of one number: a single column, or two parts.
type group struct {
	columns []column
	key     string // a single column's key, a pair's stem, or for any other pair its two keys, as in "a,b"
	isPolar bool   // the columns are a magnitude and an angle
}

func single(c column) group { return group{columns: []column{c}, key: key(c.name)} }

func singles(columns []column) (groups []group) {
	for _, c := range columns {
		groups = append(groups, single(c))
	}
	return groups
}

// pair joins two real columns, which keep their order unless they are named as two halves. It reports false if only one
// is named as a half, or if they are named as two that do not go together.
func pair(first, second column) (g group, matched bool) {
	g = group{columns: []column{first, second}, key: key(first.name) + "," + key(second.name)}
	x, xIsHalf := halfOf(first)
	y, yIsHalf := halfOf(second)
	if !xIsHalf || !yIsHalf || x.part^1 != y.part || x.stem != y.stem && !x.certain && !y.certain && x.part < magnitude {
		return g, !x.certain && !y.certain
	}
	if x.part > y.part {
		slices.Reverse(g.columns)
	}
	if g.isPolar = x.part >= magnitude; x.stem == y.stem {
		g.key = x.stem
	}
	return g, true
}

// grouped pairs each column such as x_re with its other half, wherever that stands.
func grouped(columns []column) (groups []group) {
	waiting := map[half]int{}
	for _, c := range columns {
		h, isHalf := halfOf(c)
		other := half{stem: h.stem, part: h.part ^ 1}
		if at, found := waiting[other]; isHalf && found {
			groups[at], _ = pair(groups[at].columns[0], c)
			delete(waiting, other)
			continue
		}
		if isHalf {
			waiting[half{stem: h.stem, part: h.part}] = len(groups)
		}
		groups = append(groups, single(c))
	}
	return groups
}

func (g group) isComplex() bool { return len(g.columns) == 2 || g.columns[0].holds == complexes }

// loneHalf returns the stem of a column such as y_re that is without its y_im.
func (g group) loneHalf() (stem string, isLone bool) {
	h, _ := halfOf(g.columns[0])
	return h.stem, !g.isComplex() && h.certain && h.part < magnitude
}
