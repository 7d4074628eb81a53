package bench

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
)

// baselineOf has none in a browser, where every visitor would have to download them.
func baselineOf(subject.Function, fp.Format) []runner { return nil }
