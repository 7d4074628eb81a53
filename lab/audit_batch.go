package lab

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/argand/argand/core/fp"
)

// A formatAudit is an audit under way in one format.
type formatAudit struct {
	format     fp.Format
	request    AuditRequest
	methods    []method
	scores     []scorer    // one for each method, and then one for the user's results if there are any
	lookalikes *lookalikes // nil if there are none
	rows       uint64
	findings   []finding // room for those of one stretch of rows
}

// auditRows is a batch in one format, with an answer for each of the audit's scorers.
type auditRows struct {
	numbers  []uint64
	operands [4][]uint64
	answers  [][2][]uint64
}

func (b *auditRows) operandsAt(i int) [4]uint64 {
	return [4]uint64{b.operands[0][i], b.operands[1][i], b.operands[2][i], b.operands[3][i]}
}

func (b *auditRows) answerAt(scorer, i int) [2]uint64 {
	return [2]uint64{b.answers[scorer][0][i], b.answers[scorer][1][i]}
}

// add takes in a batch: the columns a, b, c, d and perhaps re, im. It calls pause between pieces of work.
func (a *formatAudit) add(ctx context.Context, divide batchDivider, numbers []uint64, columns [][]uint64, pause func() error) error {
	batch := &auditRows{numbers: numbers, operands: [4][]uint64(columns)}
	for _, m := range a.methods {
		answer, err := divide(ctx, a.format, m.Method, batch.operands)
		if err != nil {
			return err
		}
		batch.answers = append(batch.answers, answer)
		if err := pause(); err != nil {
			return err
		}
	}
	if a.lookalikes != nil {
		results := [2][]uint64(columns[len(batch.operands):])
		batch.answers = append(batch.answers, results)
		if err := a.lookalikes.narrow(ctx, divide, batch.operands, results, pause); err != nil {
			return err
		}
	}

	const rowsPerWorker = 2048
	for first := 0; first < len(numbers); first += rowsPerWorker * runtime.GOMAXPROCS(0) {
		count := min(rowsPerWorker*runtime.GOMAXPROCS(0), len(numbers)-first)
		a.findings = slices.Grow(a.findings[:0], count*len(a.scores))[:count*len(a.scores)]
		var workers sync.WaitGroup
		for start := 0; start < count; start += rowsPerWorker {
			workers.Go(func() {
				for i := start; i < min(start+rowsPerWorker, count); i++ {
					a.judgeRow(batch, first+i, a.findings[i*len(a.scores):])
				}
			})
		}
		workers.Wait()
		for i := range count {
			for s := range a.scores {
				a.scores[s].add(&a.findings[i*len(a.scores)+s], batch, s, first+i, a.request.Listed)
			}
		}
		if err := pause(); err != nil {
			return err
		}
	}
	a.rows += uint64(len(numbers))
	return nil
}

// judgeRow finds a verdict for each answer. Most schemes agree with some other on a row, and then share its verdict.
func (a *formatAudit) judgeRow(batch *auditRows, i int, findings []finding) {
	operands := batch.operandsAt(i)
	exact := exactQuotient(a.format, operands)
	distinct := make([][2]uint64, 0, 32)
	firsts := make([]int, 0, 32)
	for s := range a.scores {
		answer := batch.answerAt(s, i)
		if seen := slices.Index(distinct, answer); seen >= 0 {
			findings[s] = findings[firsts[seen]]
			continue
		}
		distinct, firsts = append(distinct, answer), append(firsts, s)
		findings[s] = a.request.Tolerance.judge(a.format, operands, exact, answer)
	}
}

// ranking returns the schemes' scores, best first, and the name of the cheapest scheme without a miss.
func (a *formatAudit) ranking() (scores []AuditScore, recommended string) {
	weights := map[string]int{}
	for i, m := range a.methods {
		score := a.scores[i].score(m.name, a.format)
		score.Origin = m.origin
		cost := m.scheme.CostIn(a.format)
		score.Cost, weights[score.Name] = cost.String(), cost.Weight()
		scores = append(scores, score)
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
