// Package setting has the words with which errors and notes point to a setting. They reach the page, the JavaScript
// module and Go callers as well as the command line, so they name no flag; the command line knows these words, and adds its own.
// They are words and not types of error because notes, which are plain text in results, need the same hints.
package setting

// Each is an instruction, which stands within a sentence.
const (
	Columns = "pick the columns"
	Decimal = "choose a decimal mark"
	Format  = "name that one format"
	Real    = "declare it real"
	Adapter = "use a WebGPU adapter"
)
