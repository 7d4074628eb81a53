package lab

import (
	"slices"
	"strings"

	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
)

// Aside is something that a scheme does between two steps. It cannot round, but the steps cannot be followed without it.
// Source and Text read as one line: "|c| < |d|" "holds: 24 < 32", or "a, b = b, -a" "now a = 32, b = -64".
type Aside struct {
	// Kind is reminder where a name goes back to an earlier meaning, as it does after a call. That has no Source.
	Kind   string `json:"kind" ts:"'branch' | 'assignment' | 'call' | 'reminder'"`
	Source string `json:"source"`
	Text   string `json:"text"`
}

// A moment is a step, a branch, or the naming of a value.
type moment struct {
	step     int    // its index in the trace, or −1
	branch   *Aside // nil unless it is one that is shown
	function string
	taker    *kernel.Node // the statement or the call
	source   *kernel.Node
	name     string
	value    string    // as it is shown
	identity string    // the same in every format that holds the value
	reads    []*moment // those that gave the names in source their values
	needed   bool      // something that is shown depends on it
	facts    []fact    // the tests that decided a bool, until a branch has told them
}

// A variable is one local of one function. No kernel function calls itself, so that is one place at any time.
type variable struct{ function, local string }

// A timeline is the moments of a run.
type timeline struct {
	moments []*moment
	latest  map[variable]*moment
	facts   map[*kernel.Node][]fact // by the statement that is being run
	working map[string]bool         // the functions that have steps of their own
}

// asides returns what is to be told before each step of a trace, and under the number of its steps what follows the last.
func asides(run trace.Trace) map[int][]Aside {
	t := timeline{latest: map[variable]*moment{}, facts: map[*kernel.Node][]fact{}, working: map[string]bool{}}
	for _, step := range run.Steps {
		t.working[step.Function] = t.working[step.Function] || rounds(step)
	}
	next := 0
	catchUp := func(end int) {
		for ; next < end; next++ {
			t.addStep(next, run.Steps[next])
		}
	}
	for _, sight := range run.Sights {
		catchUp(sight.Before)
		t.addSight(sight)
	}
	catchUp(len(run.Steps))
	for _, m := range slices.Backward(t.moments) {
		for _, read := range m.reads {
			read.needed = read.needed || m.needed
		}
	}
	return t.tell(len(run.Steps))
}

func (t *timeline) add(function string, taker, source *kernel.Node) *moment {
	m := &moment{step: -1, function: function, taker: taker, source: source}
	source.Walk(func(n *kernel.Node) {
		if read := t.latest[variable{function, n.Name}]; n.Op == kernel.Local && read != nil {
			m.reads = append(m.reads, read)
		}
	})
	t.moments = append(t.moments, m)
	return m
}

func (t *timeline) addStep(i int, step trace.Step) {
	if step.Result == kernel.Bool {
		t.facts[step.Statement] = append(t.facts[step.Statement], factOf(step))
	} else if rounds(step) {
		m := t.add(step.Function, step.Statement, step.Source)
		m.step, m.needed, m.name = i, true, step.Name
		m.value, m.identity = spelled(step.Result, []uint64{step.Value})
	}
}

func (t *timeline) addSight(sight trace.Sight) {
	function, taker := sight.Function.Name, sight.Taker
	m := t.add(function, taker, sight.Source)
	if m.facts = t.facts[taker]; len(m.facts) > 0 {
		delete(t.facts, taker)
	}
	m.value, m.identity = spelled(sight.Source.Type, sight.Values)
	switch taker.Op {
	case kernel.If:
		t.judgeBranch(m, sight)
	case kernel.Call:
		m.name = taker.Callee.Params[sight.Position].Name
		t.latest[variable{taker.Callee.Name, m.name}] = m
	case kernel.Return:
		m.needed = !t.isHelper(sight.Function)
		if results := taker.Args[0]; results != sight.Source && sight.Source.Op != kernel.Local {
			_, fields := results.Type.Struct()
			m.name = fields[sight.Position].Name
			m.seeThroughTemporary()
		}
	case kernel.Declare:
		m.name = kernel.SourceName(taker.Name)
		m.seeThroughTemporary()
		t.latest[variable{function, taker.Name}] = m
	case kernel.Assign:
		m.name = taker.Args[0].Text()
		m.seeThroughTemporary()
		whole := variable{function, taker.Args[0].Root().Name}
		if rest := t.latest[whole]; taker.Args[0].Op != kernel.Local && rest != nil {
			m.reads = append(m.reads, rest)
		}
		t.latest[whole] = m
	}
}

// seeThroughTemporary undoes the lowering of a, b = b, -a and of x, y = f(), which hold values in locals of their own.
func (m *moment) seeThroughTemporary() {
	if len(m.reads) != 1 || m.source.Root().Op != kernel.Local {
		return
	}
	// The lowering names a temporary after the variable that it is for, or results.
	held, name := m.reads[0], m.source.Root().Text()
	isTemporary := name == "results" || name == m.name[:strings.IndexAny(m.name+".", ".[")]
	if isTemporary && held.taker.Op == kernel.Declare && held.taker.Line == m.taker.Line {
		m.source, m.reads, held.name = held.source, held.reads, ""
	}
}

// isHelper reports whether a function only picks or measures one value. That value matters, and its workings do not.
func (t *timeline) isHelper(function *kernel.Function) bool {
	return function.Result.IsScalar() && !t.working[function.Name]
}

// spelled writes a value from its scalars, of which only the first few may be known.
func spelled(t kernel.Type, scalars []uint64) (text, identity string) {
	types := t.Scalars()
	var texts []string
	for i, x := range scalars {
		text = kernel.NewConstant(types[i], x).Text()
		exact := text
		if types[i].IsFloat() {
			text, exact = numeral.Decimal(types[i].Format(), x), types[i].Format().Hex(x)
		}
		texts, identity = append(texts, text), identity+exact+" "
	}
	if len(types) > len(scalars) {
		texts = append(texts, "…")
	}
	if !t.IsScalar() {
		text = "{" + strings.Join(texts, ", ") + "}"
	}
	return text, identity
}

// A teller keeps what a reader takes each name to be. A reader sees one list, and not the functions that it came from.
type teller struct {
	known   map[string]string
	pending []Aside
}

func (t *timeline) tell(steps int) map[int][]Aside {
	told, r := map[int][]Aside{}, teller{known: map[string]string{}}
	for rest := t.moments; len(rest) > 0; {
		m, length := rest[0], 1
		switch {
		case m.step >= 0:
			r.remind(m)
			r.known[m.name] = m.identity
			told[m.step], r.pending = r.pending, nil
		case m.branch != nil:
			r.remind(m)
			r.say(*m.branch)
		case m.taker.Op == kernel.Call && m.taker.Args == nil: // the operands, which the reader gave
			r.known[m.name] = m.identity
		case m.name != "":
			for length < len(rest) && rest[length].continues(rest[:length]) {
				length++
			}
			r.name(rest[:length])
		}
		rest = rest[length:]
	}
	told[steps] = r.pending
	return told
}

// continues reports whether a moment is of the same statement or call as those before it.
func (m *moment) continues(group []*moment) bool {
	first := group[0]
	if m.step >= 0 || m.name == "" || slices.ContainsFunc(group, func(other *moment) bool { return other.name == m.name }) {
		return false
	}
	return m.taker == first.taker ||
		m.taker.Op != kernel.Call && first.taker.Op != kernel.Call && m.function == first.function && m.taker.Line == first.taker.Line
}

// maxAsides bounds those between two steps, for a user's scheme that loops.
const maxAsides = 16

func (r *teller) say(aside Aside) {
	if len(r.pending) < maxAsides {
		r.pending = append(r.pending, aside)
	} else {
		r.pending[maxAsides-1] = Aside{Kind: "reminder", Text: "and more, left out"}
		clear(r.known)
	}
}

func (r *teller) isNews(m *moment) bool {
	return m.needed && m.source.Type != kernel.Bool && r.known[m.name] != m.identity
}

func (r *teller) learn(moments []*moment) string {
	var values []string
	for _, m := range moments {
		r.known[m.name], values = m.identity, append(values, m.name+" = "+m.value)
	}
	return strings.Join(values, ", ")
}

func (r *teller) remind(m *moment) {
	var stale []*moment
	for _, read := range m.reads {
		// An element's name, such as parts[i], may since have come to mean another element.
		if r.isNews(read) && read.name != "" && !strings.Contains(read.name, "[") && !slices.Contains(stale, read) {
			stale = append(stale, read)
		}
	}
	if stale != nil {
		r.say(Aside{Kind: "reminder", Text: "here " + r.learn(stale)})
	}
}

// name tells of one assignment or call, if it changes the meaning of a name that is used.
func (r *teller) name(group []*moment) {
	news := slices.DeleteFunc(slices.Clone(group), func(m *moment) bool {
		isBlank := m.taker.Op == kernel.Declare && m.reads == nil && !m.source.Type.IsScalar() && strings.Trim(m.value, "{0, …}") == ""
		return isBlank || !r.isNews(m)
	})
	if len(news) == 0 {
		return
	}
	taker := group[0].taker
	if taker.Op == kernel.Call {
		r.say(Aside{"call", sourceText(taker), "has " + r.learn(news)})
		return
	}
	var names, sources []string
	for i, m := range group {
		if names = append(names, m.name); i == 0 || m.source != group[i-1].source {
			sources = append(sources, sourceText(m.source))
		}
	}
	r.say(Aside{"assignment", strings.Join(names, ", ") + " = " + strings.Join(sources, ", "), "now " + r.learn(group)})
}

// sourceText writes magnitudes between bars, and arrays and structs in braces.
func sourceText(source *kernel.Node) string {
	return source.Rewrite(func(n *kernel.Node) *kernel.Node {
		switch n.Op {
		case kernel.Abs:
			return kernel.NewLocal("|"+n.Args[0].Text()+"|", n.Type)
		case kernel.Compose:
			_, members, _ := strings.Cut(n.Text(), "(")
			return kernel.NewLocal("{"+strings.TrimSuffix(members, ")")+"}", n.Type)
		}
		return n
	}).Text()
}
