package subject

import (
	"strings"

	"github.com/argand/argand/core/fp"
)

// DescribeFormats puts the Formats of a function or a scheme in words. Each of those runs in every narrow format.
func DescribeFormats(formats []fp.Format) string {
	var text strings.Builder
	for _, f := range formats {
		text.WriteString(f.String() + ", ")
	}
	return text.String() + "and every other narrow format"
}
