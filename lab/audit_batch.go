package lab

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/truth"
)

// A formatAudit is an audit under way in one format.
type formatAudit struct {
	*contest
	request    AuditRequest
	methods    []method
	scores     []scorer    // one for each method, and then one for the user's results if there are any
	lookalikes *lookalikes // nil if there are none
	rows       uint64
	findings   []finding // room for those of one stretch of rows

	// These are set for a function or a formula in a format below f64: its reference in f64, and the batch as f64 holds it.
	wide      *truth.Reference
	unrounded [][]uint64

	poleRows, firstPoleRow uint64
}

// auditRows is a batch in one format, with an answer for each of the audit's scorers.
type auditRows struct {
	numbers  []uint64
	operands [][]uint64
	answers  [][2][]uint64
}

// operandsAt appends a row's operands to a slice.
func (b *auditRows) operandsAt(i int, to []uint64) []uint64 {
	for _, column := range b.operands {
		to = append(to, column[i])
	}
	return to
}

func (b *auditRows) answerAt(scorer, i int) [2]uint64 {
	return [2]uint64{b.answers[scorer][0][i], b.answers[scorer][1][i]}
}

// add takes in a batch: the columns of the operands, and perhaps of the results. It calls pause between pieces of work.
func (a *formatAudit) add(ctx context.Context, compute batchRunner, numbers []uint64, columns [][]uint64, pause func() error) error {
	// A quotient's true value takes a fraction of a microsecond, and a formula's can take milliseconds.
	scalars, rowsPerWorker := 4, 2048
	if a.trial != nil {
		scalars, rowsPerWorker = a.trial.Scalars(), 128
	}
	batch := &auditRows{numbers: numbers, operands: columns[:scalars]}
	for _, m := range a.methods {
		answer, err := compute(ctx, a.contest, m, batch.operands)
		if err != nil {
			return err
		}
		batch.answers = append(batch.answers, answer)
		if err := pause(); err != nil {
			return err
		}
	}
	if a.lookalikes != nil {
		results := asPairs(columns[scalars:])
		batch.answers = append(batch.answers, results)
		if err := a.lookalikes.narrow(ctx, compute, batch.operands, results, pause); err != nil {
			return err
		}
	}

	for first := 0; first < len(numbers); first += rowsPerWorker * runtime.GOMAXPROCS(0) {
		count := min(rowsPerWorker*runtime.GOMAXPROCS(0), len(numbers)-first)
		a.findings = slices.Grow(a.findings[:0], count*len(a.scores))[:count*len(a.scores)]
		isOnPole := make([]bool, count)
		err := run.Each(runtime.GOMAXPROCS(0), uint64(count), uint64(rowsPerWorker), func(_ int, start, rows uint64) error {
			var operands []uint64
			value := new(truth.Value)
			for i := int(start); i < int(start+rows); i++ {
				operands = batch.operandsAt(first+i, operands[:0])
				*value = a.trueValue(operands)
				a.judgeRow(batch, first+i, operands, value, a.findings[i*len(a.scores):])
				isOnPole[i] = a.wide != nil && value.Status == truth.Special && a.isSpecialByRounding(first+i, operands)
			}
			return nil
		})
		for i := range count {
			if isOnPole[i] {
				a.poleRows, a.firstPoleRow = a.poleRows+1, cmp.Or(a.firstPoleRow, numbers[first+i])
			}
			for s := range a.scores {
				a.scores[s].add(&a.findings[i*len(a.scores)+s], batch, s, first+i, a.request.Listed)
			}
		}
		if err := cmp.Or(err, pause()); err != nil {
			return err
		}
	}
	a.rows += uint64(len(numbers))
	return nil
}

// isSpecialByRounding takes a special row, and reports whether the file's own numbers are not special. It leaves out a row with
// an argument that overflowed or vanished, which the reader counts, and one that only spells the format's values briefly.
func (a *formatAudit) isSpecialByRounding(row int, operands []uint64) bool {
	var own []uint64
	isRounded := false
	for _, v := range a.trial.Variables {
		f, wasZero, isZero := a.trial.FormatOf(v), true, true
		for range v.Kind.Scalars() {
			x, exact := operands[len(own)], a.unrounded[len(own)][row]
			if own = append(own, exact); f != a.format || v.F32 {
				continue
			}
			if !f.IsFinite(x) {
				return false
			}
			spelt, _ := literal.Real(fp.F64, numeral.Decimal(f, x))
			isRounded = isRounded || exact != spelt && exact != fp.F64.Convert(f, x)
			wasZero, isZero = wasZero && fp.F64.IsZero(exact), isZero && f.IsZero(x)
		}
		if isZero && !wasZero {
			return false
		}
	}
	return isRounded && a.wide.At(own).Status != truth.Special
}

// judgeRow finds a verdict for each answer. Most schemes agree with some other on a row, and then share its verdict.
func (a *formatAudit) judgeRow(batch *auditRows, i int, operands []uint64, value *truth.Value, findings []finding) {
	distinct := make([][2]uint64, 0, 32)
	firsts := make([]int, 0, 32)
	for s := range a.scores {
		answer := batch.answerAt(s, i)
		if seen := slices.Index(distinct, answer); seen >= 0 {
			findings[s] = findings[firsts[seen]]
			continue
		}
		distinct, firsts = append(distinct, answer), append(firsts, s)
		findings[s] = a.request.Tolerance.judge(a.referee, operands, value, answer)
	}
}

// ranking returns the schemes' scores, best first, and the name of the cheapest scheme without a miss. The
// candidates of another subject stay in their order.
func (a *formatAudit) ranking() (scores []AuditScore, recommended string) {
	weights := map[string]int{}
	for i, m := range a.methods {
		score := a.scores[i].score(m.name, a.contest)
		if score.Origin = m.origin; a.trial == nil {
			cost := m.scheme.CostIn(a.format)
			score.Cost, weights[score.Name] = cost.String(), cost.Weight()
		}
		scores = append(scores, score)
	}
	if a.trial != nil {
		return scores, ""
	}
	slices.SortStableFunc(scores, func(x, y AuditScore) int {
		return cmp.Or(cmp.Compare(x.Misses, y.Misses), cmp.Compare(x.Counts.failed(), y.Counts.failed()),
			cmp.Compare(x.Counts.Close, y.Counts.Close), cmp.Compare(weights[x.Name], weights[y.Name]))
	})
	for _, score := range scores {
		if score.Misses == 0 && (recommended == "" || weights[score.Name] < weights[recommended]) {
			recommended = score.Name
		}
	}
	return scores, recommended
}
