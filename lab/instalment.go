package lab

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/argand/argand/internal/numeric/study"
)

// Instalment asks for a stretch of a survey or a census. However the work is cut up, the last report is that of an
// unbroken run. The zero Instalment is the whole.
type Instalment struct {
	// Until ends the work once so many samples are counted, the earlier ones included. If some are left, the report is Partial.
	Until uint64 `json:"until,omitempty"`
	// Resume is the Checkpoint of an earlier report for the same request. The work goes on from there.
	Resume string `json:"resume,omitempty"`
}

// Unfinished marks a report that counts only the first of its samples. A survey's are random, so its rates are still estimates.
// A census goes in order, so its rates say nothing of the whole. A partial survey has no table of Annex G, and no rewrites.
type Unfinished struct {
	Of         uint64 `json:"of"`         // the samples of the whole
	Checkpoint string `json:"checkpoint"` // opaque, and good only for the same version of Argand
}

// A checkpoint is how far a study has come.
type checkpoint struct {
	Study   string        // the request, and the versions of its methods
	Done    uint64        // samples
	Tallies []study.Tally // one for each method
}

// begin returns where an instalment of so many samples starts and ends. The request must be without its Instalment.
func (i Instalment) begin(request any, methods []method, samples uint64) (at checkpoint, end uint64, err error) {
	identity, err := json.Marshal(request)
	for _, m := range methods {
		identity = fmt.Appendln(identity, m.name, m.digest)
	}
	at = checkpoint{Study: string(identity), Tallies: make([]study.Tally, len(methods))}
	if i.Resume != "" {
		at = checkpoint{}
		if json.Unmarshal([]byte(i.Resume), &at) != nil || at.Study != string(identity) || len(at.Tallies) != len(methods) || at.Done >= samples {
			return at, 0, errors.New("the counts so far are of other settings, or of another version of a scheme, so the work cannot go on from them")
		}
	}
	switch {
	case i.Until == 0:
		return at, samples, err
	case i.Until <= at.Done:
		return at, 0, fmt.Errorf("the work cannot stop at sample %d, since %d are counted already", i.Until, at.Done)
	}
	return at, min(i.Until, samples), err
}

// partial returns nil if all of so many samples are counted.
func (at checkpoint) partial(samples uint64) *Unfinished {
	if at.Done == samples {
		return nil
	}
	text, _ := json.Marshal(at) // it holds only text and integers
	return &Unfinished{samples, string(text)}
}
