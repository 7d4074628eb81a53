//go:build !js

package paste_test

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/subject"
)

var comment = regexp.MustCompile(`(?m)^ *//.*\n| /\*.*?\*/`)

func TestFastDivisionIsOneShortFunction(t *testing.T) {
	for _, language := range []paste.Language{paste.WGSL, paste.GLSL} {
		code := comment.ReplaceAllString(source(t, language, paste.Options{Tier: "fast"}, "cdiv"), "")
		if lines := len(regexp.MustCompile(`(?m)^.`).FindAllString(code, -1)); lines > 15 || strings.Count(code, "argand_") != 1 {
			t.Errorf("%v has %d lines:\n%s", language, lines, code)
		}
	}
}

func TestCommentsSayWhatTheCodeIs(t *testing.T) {
	code := source(t, paste.WGSL, paste.Options{Tier: "fast"}, "cdiv", "f(z) = 1/z")
	for _, want := range []string{"// Here z is a + bi, and w is c + di.\nfn argand_fast_cdiv(", "//     f(z) = 1/z\n//     each operation keeps its own bound"} {
		if !strings.Contains(code, want) {
			t.Errorf("there is no %q in\n%s", want, code)
		}
	}
}

func TestAnyNameOfASchemeIsRespelled(t *testing.T) {
	scheme := paste.OwnScheme("v1.2+fma-b", subject.Builtin("divide.Naive"))
	if code, err := paste.SourceWith(&scheme, paste.WGSL, paste.Options{}); err != nil || !strings.Contains(code, "fn argand_cdiv_v1u2e2u2bfma_b(") {
		t.Errorf("got %v and\n%s", err, code)
	}
}

func wordsOfTheSource(t *testing.T) map[string]bool {
	words := map[string]bool{}
	err := fs.WalkDir(argand.Kernels, ".", func(path string, _ fs.DirEntry, err error) error {
		text, _ := argand.Kernels.ReadFile(path) // a folder has none
		for _, word := range regexp.MustCompile(`\w+`).FindAllString(string(text), -1) {
			words[strings.ToLower(word)] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return words
}

func TestTheCodeReadsAsIfAPersonWroteIt(t *testing.T) {
	declared := regexp.MustCompile(`(?m)^ +(?:const )?\w+(?:\[\d+\])? (\w+) = [^;]*;`)
	scalarPair := regexp.MustCompile(`struct \w*impl_\w+ \{\n +(?:\w+: (\w+),\n +\w+: (\w+),|(\w+) \w+;\n +(\w+) \w+;)\n\}`)
	name, ordinal := regexp.MustCompile(`argand_\w+`), regexp.MustCompile(`^(second|third|fourth|fifth|initial|old|new)|.*And`)
	inSource := wordsOfTheSource(t)
	for _, output := range []struct {
		language paste.Language
		tier     subject.Tier
		format   fp.Format
		scalars  string // the types of which two make a vector
	}{
		{paste.WGSL, subject.Fast, fp.F32, "f32 u32 i32"}, {paste.WGSL, subject.Precise, fp.F32, "u32 i32"},
		{paste.GLSL, subject.Precise, fp.F64, "uint int uvec2"}, {paste.C, subject.Precise, fp.F64, ""},
	} {
		texts := formulas
		for _, function := range subject.All(output.tier) {
			if function.Check(output.format) == nil {
				texts = append(texts[:len(texts):len(texts)], function.Name)
			}
		}
		whole := source(t, output.language, paste.Options{Tier: string(output.tier), Formats: []fp.Format{output.format}, Real: reals}, texts...)
		code := comment.ReplaceAllString(whole, "")
		for _, at := range declared.FindAllStringSubmatchIndex(code, -1) {
			statement, local := code[at[0]:at[1]], code[at[2]:at[3]]
			isNumbered := strings.TrimRight(local, "0123456789") != local && !inSource[strings.ToLower(ordinal.ReplaceAllString(local, ""))]
			if isNumbered || local == "results" || local == "holds" {
				t.Errorf("%+v: a program named this:\n%s", output, statement)
			}
			if strings.HasPrefix(strings.TrimSpace(code[at[1]:]), local+" = ") {
				t.Errorf("%+v: this is overwritten at once:\n%s", output, statement)
			}
		}
		for _, match := range scalarPair.FindAllStringSubmatch(code, -1) {
			if first, second := match[1]+match[3], match[2]+match[4]; first == second && slices.Contains(strings.Fields(output.scalars), first) {
				t.Errorf("%+v: this could be a vector:\n%s", output, match[0])
			}
		}
		uses := map[string]int{}
		for _, private := range name.FindAllString(code, -1) {
			uses[private]++
		}
		for private, count := range uses {
			if count == 1 && strings.Contains(private, "impl_") {
				t.Errorf("%+v: nothing uses %s", output, private)
			}
		}
	}
}

func TestWhatALanguageLacksIsRefused(t *testing.T) {
	for _, test := range []struct {
		language   paste.Language
		options    paste.Options
		text, want string
	}{
		{paste.C, paste.Options{Formats: []fp.Format{fp.F16}}, "sin", "there is no f16 in C"},
		{paste.C, paste.Options{Tier: "fast"}, "sin", "only the precise one"},
		{paste.C, paste.Options{Formats: []fp.Format{fp.F64}}, "cdiv_widen", "does not run in f64"},
		{paste.C, paste.Options{}, "cfloat(z) = z", "both declare argand_cfloat"},
		{paste.C, paste.Options{}, "z/w", "needs a name in C"},
		{paste.GLSL, paste.Options{Prefix: "gl"}, "sin", "GLSL reserves"},
		{paste.GLSL, paste.Options{Prefix: "my__"}, "sin", "GLSL reserves"},
		{"hlsl", paste.Options{}, "sin", "choose wgsl, glsl or c"},
	} {
		if _, err := paste.Source(test.language, test.options, test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}
