package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/table"
	"github.com/argand/argand/internal/study/rows"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth"
)

// auditBatch is enough rows to outweigh the start of a scheme's run, and few enough to read between reports of progress.
const auditBatch = 1 << 14

// Audit ranks a subject's candidates on the rows of a file, which is delimited text, Touchstone or NumPy's .npy or .npz, and judges
// the user's own results if it holds some. It reads the file once, in constant memory, and returns a report for each format.
// Progress counts bytes, and is told only if the file can seek, as an *os.File or a *bytes.Reader can.
func (l *Lab) Audit(ctx context.Context, request AuditRequest, file io.Reader, progress Progress) ([]*AuditReport, error) {
	return l.AuditFiles(ctx, request, []AuditFile{{request.File, file}}, progress)
}

// AuditFiles is [Lab.Audit] for one file, or for .npy arrays of one shape: one for each argument, and perhaps the
// user's results.
func (l *Lab) AuditFiles(ctx context.Context, request AuditRequest, files []AuditFile, progress Progress) ([]*AuditReport, error) {
	l = l.current()
	reader, audits, err := l.openAudit(&request, files)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	var formats []fp.Format
	for _, audit := range audits {
		formats = append(formats, audit.format)
	}
	// The widest format stands for the file's own numbers.
	if audits[0].trial != nil && !slices.Contains(formats, fp.F64) {
		formats = append(formats, fp.F64)
	}
	pause := auditPause(ctx, reader, progress)

	for {
		batch, err := reader.Read(auditBatch, formats...)
		if errors.Is(err, io.EOF) {
			return l.auditReports(audits, reader), nil
		}
		if err != nil {
			return nil, err
		}
		for i, audit := range audits {
			if audit.wide != nil {
				audit.unrounded = batch.Values[slices.Index(formats, fp.F64)]
			}
			if err := audit.add(ctx, l.runBatch, batch.Rows, batch.Values[i], pause); err != nil {
				return nil, err
			}
		}
	}
}

// openAudit fills in a request's defaults, opens its files, and starts an audit in each format.
func (l *Lab) openAudit(request *AuditRequest, files []AuditFile) (*table.Reader, []*formatAudit, error) {
	if err := request.fillDefaults(); err != nil {
		return nil, nil, err
	}
	var opened []table.File
	for _, file := range files {
		opened = append(opened, table.File(file))
	}
	fields, err := request.fields()
	if err != nil {
		return nil, nil, err
	}
	reader, err := table.OpenFiles(opened, table.Options{Fields: fields, Columns: request.Columns, Decimal: request.Decimal, Formats: request.Formats})
	if err != nil {
		return nil, nil, err
	}
	audits, err := l.formatAudits(*request, reader)
	if err != nil {
		reader.Close()
		return nil, nil, err
	}
	return reader, audits, nil
}

// auditPause returns what an audit calls between pieces of work.
func auditPause(ctx context.Context, reader *table.Reader, progress Progress) func() error {
	return func() error {
		if done, total := reader.Progress(); progress != nil && total > 0 {
			progress(done, total)
		}
		return ctx.Err()
	}
}

// fields returns what a row holds: the arguments, and perhaps a result.
func (r *AuditRequest) fields() ([]table.Field, error) {
	c, err := newContest(fp.F32, r.Subject)
	if err != nil || c.trial == nil {
		return table.DivisionWithResult(), err
	}
	function, err := c.trial.Function(formula.Way{})
	if err == nil && len(function.Params) == 0 {
		err = fmt.Errorf("%s has no variable, so it has one value, which explain shows", function.Name)
	}
	if err != nil {
		return nil, err
	}
	return rows.WithResult(function, c.trial.Parts), nil
}

func (r *AuditRequest) fillDefaults() error {
	const defaultRoundoffs, defaultListed = 4, 10
	if r.Tolerance == (Tolerance{}) {
		r.Tolerance.Limit = defaultRoundoffs
	}
	r.Tolerance.By, r.Listed = cmp.Or(r.Tolerance.By, Normwise), cmp.Or(r.Listed, defaultListed)
	switch limit := r.Tolerance.Limit; {
	case r.Tolerance.By != Normwise && r.Tolerance.By != ByPart:
		return fmt.Errorf("unknown measure of error %.40q; choose normwise or part", r.Tolerance.By)
	case limit < 0 || math.IsNaN(limit) || math.IsInf(limit, 0):
		return fmt.Errorf("the tolerance is %v; it must be a finite number from 0 up, such as 4", limit)
	case r.Listed < 0 || r.Listed > maxListed:
		return fmt.Errorf("cannot list %d failing rows for each scheme; choose from 1 to %d", r.Listed, maxListed)
	}
	return nil
}

// maxListed is the most failing rows that an audit names for one scheme.
const maxListed = 100_000

// formatAudits starts an audit in each format.
func (l *Lab) formatAudits(request AuditRequest, reader *table.Reader) ([]*formatAudit, error) {
	formats, guessed := request.Formats, false
	switch own, typed := reader.Format(); {
	case len(formats) > 0:
	case typed:
		formats = []fp.Format{own}
	case !request.isMovable(request.Arithmetic):
		formats = []fp.Format{fp.F32}
	default:
		formats, guessed = []fp.Format{fp.F32, fp.F64}, true
	}

	var audits []*formatAudit
	for i, f := range formats {
		// In a format that the user did not ask for, what cannot run is left out, and is no error.
		names := slices.DeleteFunc(slices.Clone(request.Schemes), func(name string) bool {
			scheme, err := l.Scheme(name)
			return guessed && err == nil && checkRunsIn(scheme, f) != nil && checkRunsIn(scheme, formats[1-i]) == nil
		})
		if slices.Contains(formats[:i], f) || len(names) == 0 && len(request.Schemes) > 0 {
			continue
		}
		c, err := newContest(f, request.Subject)
		if err != nil {
			return nil, err
		}
		methods, err := l.field(c, names, request.Arithmetic)
		if err != nil {
			return nil, err
		}
		audit := &formatAudit{contest: c, request: request, methods: methods, scores: make([]scorer, len(methods))}
		if c.trial != nil && f != fp.F64 {
			audit.wide = truth.New(c.trial.Formula, fp.F64)
		}
		if reader.HasOptional() {
			audit.scores = append(audit.scores, scorer{})
			if audit.lookalikes, err = l.newLookalikes(c, request); err != nil {
				return nil, err
			}
		}
		audits = append(audits, audit)
	}
	return audits, nil
}

func (l *Lab) auditReports(audits []*formatAudit, reader *table.Reader) []*AuditReport {
	var reports []*AuditReport
	for _, audit := range audits {
		losses := reader.Losses(audit.format)
		report := &AuditReport{
			Version: Version, Study: "audit", Subject: audit.subject, Format: audit.format, Arithmetic: sharedArithmetic(audit.methods, audit.request.Arithmetic),
			Device: l.Device().Name, Samples: audit.rows, Columns: reader.Columns(), Tolerance: audit.request.Tolerance,
			Overflowed: losses.Overflowed, Vanished: losses.Vanished, LostRows: losses.Rows,
			Unread: reader.Unread(), Notes: append([]string{}, reader.Notes()...),
		}
		report.Notes = append(report.Notes, losses.Notes()...)
		report.Schemes, report.Recommended = audit.ranking()
		if counts := report.Schemes[0].Counts; audit.trial != nil {
			if report.PoleRows, report.Unjudged = audit.poleRows, *counts.Undecided; !audit.trial.IsLoneCall() {
				report.Unjudged += counts.Special
			}
		}
		if report.PoleRows > 0 {
			report.Notes = append(report.Notes, fmt.Sprintf("row %d is the first that has a value as the file has it, and none that is finite once it is rounded to %v",
				audit.firstPoleRow, audit.format))
		}
		if report.LostRows > 0 {
			report.Recommended = "" // on those rows the schemes were asked another question than the file's
		}
		guessed := len(audit.request.Formats) == 0 && len(audits) > 1
		switch {
		case audit.lookalikes == nil:
		case guessed && audit.format == fp.F32 && losses.Overflowed+losses.Vanished > 0:
			report.Notes = append(report.Notes, "your results are not judged in f32, which cannot hold the file's values")
		default:
			report.Results = &OwnResults{AuditScore: audit.scores[len(audit.methods)].score("results", audit.contest)}
			report.Results.SameBits, report.Results.Closest = audit.lookalikes.found()
			if t := audit.trial; t != nil && t.Named != nil && len(t.Named.Results) > len(t.Results) {
				report.Results.Omitted = t.Named.Results[1].Name
			}
			if guessed && audit.format == fp.F32 {
				report.Notes = append(report.Notes, "your results are judged in both f32 and f64; heed the format that your code computes in")
			}
		}
		reports = append(reports, report)
	}
	return reports
}
