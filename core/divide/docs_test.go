package divide_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/schemes.md from the catalogue")

func TestDocsFollowTheCatalogue(t *testing.T) {
	path := filepath.Join(testenv.Root(t), "docs", "schemes.md")
	stored, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := string(stored)
	for name, content := range map[string]string{"libraries": libraryTable(), "overview": overviewTable(), "entries": entries()} {
		opening, closing := "<!-- "+name+" -->\n", "<!-- /"+name+" -->"
		before, rest, opened := strings.Cut(page, opening)
		_, after, closed := strings.Cut(rest, closing)
		if !opened || !closed {
			t.Fatalf("docs/schemes.md lacks %s…%s", opening, closing)
		}
		page = before + opening + content + closing + after
	}
	if *update {
		if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if page != string(stored) {
		t.Error("docs/schemes.md is stale; run: go test ./core/divide -run TestDocs -update")
	}
}

func tableRow(cells ...string) string {
	for i := range cells {
		cells[i] = strings.ReplaceAll(cells[i], "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func schemeLink(name string) string { return fmt.Sprintf("[`%s`](#%s)", name, name) }

func libraryTable() string {
	rows := []string{"| library | ask for | scheme | arithmetic | checked | note |\n|---|---|---|---|---|---|\n"}
	for _, l := range divide.Libraries() {
		arithmetic := "`" + l.ArithmeticIn(fp.F32) + "`"
		if l.ArithmeticF64 != "" {
			arithmetic += "; in f64, `" + l.ArithmeticF64 + "`"
		}
		rows = append(rows, tableRow(l.String(), "`"+l.Aliases[0]+"`", schemeLink(l.Scheme), arithmetic, string(l.Checked), l.Note))
	}
	return strings.Join(rows, "")
}

func overviewTable() string {
	rows := []string{"| scheme | idea | cost |\n|---|---|---|\n"}
	for _, s := range divide.Schemes() {
		cost := s.Cost.String()
		if s.Supports(fp.F64) && s.CostF64 != s.Cost {
			cost += "; in f64, " + s.CostF64.String()
		}
		rows = append(rows, tableRow(schemeLink(s.Name), s.Summary, cost))
	}
	return strings.Join(rows, "")
}

func entries() string {
	var sections []string
	for _, s := range divide.Schemes() {
		sections = append(sections, fmt.Sprintf("### %s\n\n%s\n\n- Promise: %s\n- Source: %s\n- Code: [`divide.%s`](../core/divide/%s)\n\n",
			s.Name, s.Formula, s.Promise, strings.ReplaceAll(s.Source, "__", `\_\_`), s.Function, s.File))
	}
	return strings.Join(sections, "")
}
