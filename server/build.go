package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/argand/argand/server/internal/shrink"
)

const (
	indexFile = "index.html"
	labFile   = "argand.wasm"
)

// programs are the site's WebAssembly files. What the first screen does not need, such as go/types, is a download of its own.
var programs = []struct{ file, pkg string }{
	{labFile, "./wasm"},
	{"editor.wasm", "./wasm/editor"},
}

// withoutInlining are packages that arrange work and do little of it, so inlining would only add to the download.
var withoutInlining = []string{
	"./lab", "./wasm/...", "./internal/subject", "./internal/subject/formula", "./internal/subject/rewrite", "./internal/subject/userscheme",
	"./internal/study/bench", "./internal/study/blame", "./internal/study/probe", "./internal/view/axis", "./internal/view/conformal",
	"./internal/view/lesson", "./internal/view/notation", "./internal/view/profile", "./internal/view/reproducer",
}

var bundles = []esbuild.EntryPoint{
	{InputPath: "web/page/main.ts", OutputPath: "page"},
	{InputPath: "web/style/page.css", OutputPath: "page"},
	{InputPath: "web/module/index.ts", OutputPath: "argand"},
	{InputPath: "web/module/lab.ts", OutputPath: "lab"},
	{InputPath: "web/module/worker.ts", OutputPath: "worker"},
}

// build writes the site into the empty folder site.
func build(ctx context.Context, sources fs.FS, site string) error {
	module, err := os.MkdirTemp("", "argand-sources-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(module) }()
	if err := unpack(sources, module); err != nil {
		return err
	}
	for _, program := range programs {
		if err := compile(ctx, module, program.pkg, filepath.Join(site, program.file)); err != nil {
			return err
		}
	}
	goRoot, err := runGo(ctx, module, "env", "GOROOT")
	if err != nil {
		return err
	}
	if err := bundle(module, filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"), site); err != nil {
		return err
	}
	return copyStatic(filepath.Join(module, "web", "static"), site)
}

func compile(ctx context.Context, module, pkg, file string) error {
	// With -trimpath, Go's build cache does not depend on the folder that the sources were unpacked in.
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file}
	for _, pattern := range withoutInlining {
		build = append(build, "-gcflags="+pattern+"=-l")
	}
	if _, err := runGo(ctx, module, append(build, pkg)...); err != nil {
		return err
	}
	program, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	goVersion, err := runGo(ctx, module, "env", "GOVERSION")
	if err != nil {
		return err
	}
	if program, err = shrink.Module(program, goVersion); err != nil {
		return err
	}
	return os.WriteFile(file, program, 0o600)
}

func unpack(sources fs.FS, dir string) error {
	return eachSource(sources, func(path string, content []byte) error {
		path = filepath.Join(dir, filepath.FromSlash(path))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		return os.WriteFile(path, content, 0o600)
	})
}

func runGo(ctx context.Context, module string, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = module
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm", "GOWORK=off", "GOFLAGS=-mod=readonly")
	command.Stderr = &complaints
	output, err := command.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("building the page needs Go, and there is no go command on PATH; install it from https://go.dev/dl")
	case err != nil:
		return "", fmt.Errorf("cannot build the page: go %s: %w\n%s"+
			"The first build fetches Go modules, so it needs the network or a GOPROXY that has them", args[0], err, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}

// runtimeWrapper keeps the globals of Go's script off the page that imports the module.
const runtimeWrapper = `export default function goRuntime(globalThis) {
%s
const { fs, Go } = globalThis;
return new Go();
}`

// bundle compiles the TypeScript and the styles. goRuntime is the script that must match the Go that built the programs.
func bundle(module, goRuntime, site string) error {
	script, err := os.ReadFile(goRuntime)
	if err != nil {
		return err
	}
	wrapped := filepath.Join(module, "go-runtime.js")
	if err := os.WriteFile(wrapped, fmt.Appendf(nil, runtimeWrapper, script), 0o600); err != nil {
		return err
	}
	result := esbuild.Build(esbuild.BuildOptions{
		AbsWorkingDir:       module,
		EntryPointsAdvanced: bundles,
		Outdir:              site,
		Alias:               map[string]string{"go-runtime": wrapped},
		Bundle:              true,
		Format:              esbuild.FormatESModule,
		Target:              esbuild.ES2023,
		Charset:             esbuild.CharsetUTF8,
		MinifyWhitespace:    true,
		MinifySyntax:        true,
		MinifyIdentifiers:   true,
		Write:               true,
	})
	if len(result.Errors) > 0 {
		messages := esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{Kind: esbuild.ErrorMessage})
		return fmt.Errorf("cannot bundle the page:\n%s", strings.Join(messages, ""))
	}
	return nil
}

// copyStatic also writes the policy into the page itself, so that it holds on a host that sends no headers.
func copyStatic(static, site string) error {
	if err := os.CopyFS(site, os.DirFS(static)); err != nil {
		return err
	}
	index := filepath.Join(site, indexFile)
	page, err := os.ReadFile(index)
	if err != nil {
		return err
	}
	return os.WriteFile(index, bytes.Replace(page, []byte("%POLICY%"), []byte(contentSecurityPolicy), 1), 0o600)
}
