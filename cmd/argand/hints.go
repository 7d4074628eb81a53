package main

import (
	"strings"

	"github.com/argand/argand/internal/files/setting"
)

// withFlags follows each setting that an error or a note names with its flag.
var withFlags = strings.NewReplacer(
	setting.Columns, setting.Columns+" with --columns",
	setting.Decimal, setting.Decimal+" with --decimal",
	setting.Format, setting.Format+" with --format",
	setting.Real, setting.Real+" with --real",
	setting.Adapter, setting.Adapter+" (--device gpu)",
).Replace
