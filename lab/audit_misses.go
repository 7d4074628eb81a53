package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/argand/argand/internal/run"
)

// MissesRequest asks for some of the rows that an audit in one format counts as misses.
type MissesRequest struct {
	AuditRequest
	Candidate string `json:"candidate,omitempty"` // the Name of a score; empty for the user's own results
	From      uint64 `json:"from,omitempty"`      // the first row to look at
}

// Misses returns a candidate's next failing rows in full, as many as the request has Listed. Index is the row. It judges
// no row before From and reads no further than it must, so the misses of a long file can be taken a page at a time.
func (l *Lab) Misses(ctx context.Context, request MissesRequest, file io.Reader, progress Progress) ([]Case, error) {
	l = l.current()
	reader, audits, err := l.openAudit(&request.AuditRequest, []AuditFile{{request.File, file}})
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	if len(audits) != 1 {
		return nil, errors.New("failing rows are listed in one format; choose it")
	}
	a, scalars := audits[0], 4
	if a.trial != nil {
		scalars = a.trial.Scalars()
	}
	candidate := slices.IndexFunc(a.methods, func(m method) bool { return m.name == request.Candidate })
	if candidate < 0 && (request.Candidate != "" || !reader.HasOptional()) {
		return nil, fmt.Errorf("the audit has no candidate %.40q, nor results in the file to stand for it", request.Candidate)
	}
	pause := auditPause(ctx, reader, progress)
	misses := []Case{}
	for {
		read, err := reader.Read(auditBatch, a.format)
		if errors.Is(err, io.EOF) {
			return misses, nil
		}
		if err != nil {
			return nil, err
		}
		first, _ := slices.BinarySearch(read.Rows, request.From)
		columns := run.Cut(read.Values[0], uint64(first), uint64(len(read.Rows)-first))
		batch := auditRows{numbers: read.Rows[first:], operands: columns[:scalars], answers: make([][2][]uint64, 1)}
		switch err = pause(); {
		case err != nil || len(batch.numbers) == 0:
		case candidate < 0:
			batch.answers[0] = asPairs(columns[scalars:])
		default:
			batch.answers[0], err = l.runBatch(ctx, a.contest, a.methods[candidate], batch.operands)
		}
		for i := 0; err == nil && i < len(batch.numbers); i++ {
			operands, result := batch.operandsAt(i, nil), batch.answerAt(0, i)
			if value := a.trueValue(operands); request.Tolerance.judge(a.referee, operands, &value, result).missed {
				if misses = append(misses, a.newCase("miss", batch.numbers[i], operands, result)); len(misses) == request.Listed {
					return misses, nil
				}
			}
			if i%128 == 0 {
				err = pause()
			}
		}
		if err != nil {
			return nil, err
		}
	}
}
