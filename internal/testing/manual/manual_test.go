//go:build !js

package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/wgsl"
)

// pages returns the text of each page by its path.
func pages(t *testing.T) map[string]string {
	root := testenv.Root(t)
	paths, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	texts := map[string]string{}
	for _, path := range append(paths, filepath.Join(root, "README.md"), filepath.Join(root, "CHANGELOG.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

type block struct{ page, code string }

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

func blocks(t *testing.T, language string) (found []block) {
	for path, text := range pages(t) {
		for _, match := range fenced.FindAllStringSubmatch(text, -1) {
			if match[1] == language {
				found = append(found, block{filepath.Base(path), match[2]})
			}
		}
	}
	if len(found) == 0 {
		t.Fatalf("the manual has no %s", language)
	}
	return found
}

func TestLinksLeadSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)]+))?\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation, code := regexp.MustCompile(`[^\pL\pN -]`), regexp.MustCompile("`[^`\n]*`")
	texts, anchors := pages(t), map[string]bool{}
	for path, text := range texts {
		for _, match := range heading.FindAllStringSubmatch(text, -1) {
			anchors[path+"#"+strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")] = true
		}
	}
	for path, text := range texts {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(fenced.ReplaceAllString(text, ""), ""), -1) {
			target := path
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			if _, err := os.Stat(target); err != nil || match[2] != "" && !anchors[target+"#"+match[2]] {
				t.Errorf("%s has the broken link %s", filepath.Base(path), match[0])
			}
		}
	}
}

func TestWGSLCompilesOnWebGPU(t *testing.T) {
	library, err := wgsl.Source(wgsl.Options{Formats: []fp.Format{fp.F64}}, "cdiv")
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range blocks(t, "wgsl") {
		if _, err := gputest.Open(t).Compile(t.Context(), library+example.code, "main"); err != nil {
			t.Errorf("%s: %v", example.page, err)
		}
	}
}
