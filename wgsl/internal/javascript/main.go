// Command javascript writes wgsl.js and wgsl.d.ts, the npm package's WGSL library, into the folder that is its argument.
// Each WGSL declaration becomes an array of its text and the declarations that it needs, for web/module/shader.ts to link.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
)

const preamble = `// Generated from Argand's Go source.
export * from "./shader.js";
`

var (
	comment = regexp.MustCompile(`//.*`)
	name    = regexp.MustCompile(`\b` + paste.DefaultPrefix + `(\w+)`)
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: javascript DIR")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

type module struct {
	script, types bytes.Buffer
	exported      map[string]bool
	declared      map[string]bool
}

func write(dir string) error {
	m := &module{exported: map[string]bool{}, declared: map[string]bool{}}
	m.script.WriteString(preamble)
	m.types.WriteString(preamble + "import type { WgslFunction } from \"./shader.js\";\n")
	if err := errors.Join(m.addTier(subject.Precise, fp.Formats()...), m.addTier(subject.Fast, fp.F32)); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "wgsl.js"), m.script.Bytes(), 0o644),
		os.WriteFile(filepath.Join(dir, "wgsl.d.ts"), m.types.Bytes(), 0o644),
	)
}

// addTier writes a whole tier as one shader, so that its private names are distinct and each is declared once.
func (m *module) addTier(tier subject.Tier, formats ...fp.Format) error {
	writer := paste.NewWriter(paste.WGSL, library.Builtin(), tier, paste.DefaultPrefix, kernel.Arithmetic{Hardware: tier == subject.Fast})
	for _, function := range subject.All(tier) {
		for _, format := range formats {
			if slices.Contains(function.Formats, format) {
				writer.Add(function, format)
			}
		}
	}
	entries, declarations, err := writer.Entries()
	if err != nil {
		return err
	}
	for _, entry := range entries {
		export := strings.TrimPrefix(entry.Name, paste.DefaultPrefix)
		m.exported[export] = true
		fmt.Fprintf(&m.types, "\n/** `%s`: %s */\nexport declare const %s: WgslFunction;\n", entry.Signature, entry.Bound, export)
	}
	for _, text := range declarations {
		if err := m.declare(text); err != nil {
			return err
		}
	}
	return nil
}

// declare writes one declaration. The first of Argand's names in its code is its own, and the rest are what it needs.
func (m *module) declare(text string) error {
	var names []string
	for _, match := range name.FindAllStringSubmatch(comment.ReplaceAllString(text, ""), -1) {
		if !slices.Contains(names, match[1]) {
			names = append(names, match[1])
		}
	}
	if len(names) == 0 || m.declared[names[0]] || slices.ContainsFunc(names[1:], func(need string) bool { return !m.declared[need] }) {
		return fmt.Errorf("this is not one new declaration that comes after all that it needs:\n%s", text)
	}
	own := names[0]
	m.declared[own] = true
	if m.exported[own] {
		m.script.WriteString("export ")
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(text); err != nil {
		return err
	}
	elements := append([]string{strings.TrimSpace(quoted.String())}, names[1:]...)
	fmt.Fprintf(&m.script, "const %s = [%s];\n", own, strings.Join(elements, ", "))
	return nil
}
