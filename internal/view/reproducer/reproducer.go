// Package reproducer writes a traced division as a program in Go, C++ or Python that needs only the standard library.
// The program holds the operations that led to the result, in order, so it serves any scheme and format,
// but only these operands: the scheme's branches are already taken.
package reproducer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
)

// division is what a program reproduces.
type division struct {
	Scheme     string
	Arithmetic string // its name
	Target     kernel.Target
	Operands   [4]uint64
	Exact      [2]uint64
	// Trace is nil for the scheme exact, which has no floating-point steps.
	Trace *trace.Trace
	// Caveats are the caller's own, in sentences.
	Caveats []string
}

// write returns a program in "go", "c++" or "python", and what it does not reproduce, which its header says too.
func write(languageName string, d division) (text string, caveats []string, err error) {
	l, known := languages[languageName]
	if !known {
		return "", nil, fmt.Errorf("there is no reproducer in %.40q; choose go, c++ or python", languageName)
	}
	if d.Target.Rounding != fp.Nearest {
		return "", nil, fmt.Errorf("a program in %s rounds to nearest and does not saturate, so it cannot repeat the arithmetic %s; the shader can", l.title, d.Arithmetic)
	}
	f := d.Target.Format
	p := &program{language: l, division: d, names: map[int]string{}, caveats: slices.Clone(d.Caveats)}
	for i, x := range d.Operands {
		name := string(rune('a' + i))
		p.names[trace.Parameter(i)] = name
		p.declare(l.guarded, f, name, p.literal(f, x), numeral.Decimal(f, x)+" = "+f.Hex(x))
	}
	p.body = append(p.body, "")
	p.divide()
	p.print("correctly rounded, as Argand found it", p.literal(f, d.Exact[0]), p.literal(f, d.Exact[1]))
	p.divideAsTheLanguageDoes()
	return p.text(), p.caveats, nil
}

type program struct {
	*language
	division
	names   map[int]string // by origin: a step's index, or a parameter
	count   int            // of the variables that are numbered
	body    []string
	helpers []string
	caveats []string
}

func (p *program) divide() {
	f := p.Target.Format
	switch {
	case p.Trace != nil:
		re := p.valueFrom(p.Trace.From[0], f, p.Trace.Results[0])
		im := p.valueFrom(p.Trace.From[1], f, p.Trace.Results[1])
		p.body = append(p.body, "")
		p.print(plain(p.Scheme), re, im)
	case p.exactCall != "":
		p.caveat("The scheme exact works in long integers, so this program calls Argand's Go library, and needs that module.")
		p.body = append(p.body, strings.Split(fmt.Sprintf(p.exactCall, f, p.holder(f)), "\n")...)
		p.print(plain(p.Scheme), "re", "im")
	default:
		p.caveat("The scheme exact works in long integers, and only the Go reproducer runs it. This one prints its result as recorded.")
	}
}

// divideAsTheLanguageDoes adds the language's own complex division, where it has one for the format.
func (p *program) divideAsTheLanguageDoes() {
	f := p.Target.Format
	if _, native := p.types[f]; !native || p.raises && f.IsZero(p.Operands[2]) && f.IsZero(p.Operands[3]) {
		if p.discard != "" {
			p.body = append(p.body, p.discard)
		}
		return
	}
	p.body = append(p.body, strings.ReplaceAll(p.ownDivision, "T", p.holder(f)))
	p.print(p.title+"'s own complex division", p.ownParts[0], p.ownParts[1])
}

func (p *program) caveat(sentence string) {
	if !slices.Contains(p.caveats, sentence) {
		p.caveats = append(p.caveats, sentence)
	}
}

const commentColumn = 38

func (p *program) declare(pattern string, f fp.Format, name, value, remark string) {
	statement := strings.NewReplacer("TYPE", p.holder(f), "NAME", name, "VALUE", value).Replace(pattern)
	p.body = append(p.body, fmt.Sprintf("%-*s %s %s", commentColumn, statement, p.comment, plain(remark)))
}

func (p *program) print(label, re, im string) {
	p.body = append(p.body, fmt.Sprintf(p.printer, label, re, im))
}

var notPlain = regexp.MustCompile(`[^A-Za-z0-9 +\-*/=(),.:<>|&\[\]_']`)

// plain makes text from a user's scheme harmless in a comment or a string of any of the languages.
func plain(text string) string { return notPlain.ReplaceAllString(text, "_") }

var lineStart = regexp.MustCompile(`(?m)^.`)

func (p *program) text() string {
	f := p.Target.Format
	header := []string{fmt.Sprintf("(a + bi) / (c + di) by the scheme %s, in %v, under the arithmetic %s.", plain(p.Scheme), f, plain(p.Arithmetic))}
	if p.Trace != nil {
		header = append(header, "These are the scheme's operations on these operands; others may take other branches.")
	}
	header = append(append(header, p.caveats...), "Run it with: "+p.command)

	var code strings.Builder
	for _, name := range p.helpers {
		code.WriteString(p.helper(name) + p.gap)
	}
	body := lineStart.ReplaceAllString(strings.Join(p.body, "\n"), p.indent+"$0")
	code.WriteString(strings.Replace(p.main, "BODY", body, 1))

	var text strings.Builder
	for _, line := range header {
		text.WriteString(p.comment + " " + line + "\n")
	}
	return text.String() + p.imports(code.String()) + code.String()
}
