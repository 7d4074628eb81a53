package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/testenv"
)

func TestNothingThatThePageLinksNamesAFlagOrACommand(t *testing.T) {
	testenv.RequireProgram(t, "go")
	words := []string{"device (gpu|cpu|auto)"}
	for _, command := range newRoot().Commands() {
		words = append(words, "argand "+command.Name())
		words = append(words, regexp.MustCompile(`--[a-z-]+`).FindAllString(command.Flags().FlagUsages(), -1)...)
	}
	commandLine := regexp.MustCompile(`(` + strings.Join(words, "|") + `)\b`)

	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f",
		`{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`, "../../wasm/...")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	paths, err := list.Output()
	if err != nil || !strings.Contains(string(paths), "picks.go") {
		t.Fatalf("go list gave %q: %v", paths, err)
	}
	files := token.NewFileSet()
	for path := range strings.Lines(string(paths)) {
		file, err := parser.ParseFile(files, strings.TrimSpace(path), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(n ast.Node) bool {
			if text, is := n.(*ast.BasicLit); is && commandLine.MatchString(text.Value) {
				t.Errorf("%v names %s; use the words of package setting", files.Position(n.Pos()), commandLine.FindString(text.Value))
			}
			// cases.Command is only for failing tests to print.
			function, is := n.(*ast.FuncDecl)
			return !is || file.Name.Name != "cases" || function.Name.Name != "Command"
		})
	}
}
