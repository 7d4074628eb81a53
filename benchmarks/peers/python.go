package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

//go:embed worker.py
var worker string

// python is a process that takes its turns when it is asked, and times them itself. A nil one stands for a peer that is not
// installed.
type python struct {
	process    *exec.Cmd
	requests   io.WriteCloser
	replies    *json.Decoder
	complaints bytes.Buffer
	folder     string // through which arrays travel
	hasNumexpr bool
	dst        element
}

type reply struct {
	NumPy, Numexpr string
	Seconds        float64
}

func startPython(ctx context.Context, env string) (_ *python, about string, err error) {
	path := "python3"
	if env != "" {
		path = filepath.Join(env, "bin", path)
	}
	p := &python{process: exec.CommandContext(ctx, path, "-c", worker)}
	p.process.Stderr = &p.complaints
	if p.requests, err = p.process.StdinPipe(); err != nil {
		return nil, "", err
	}
	replies, err := p.process.StdoutPipe()
	if err != nil {
		return nil, "", err
	}
	p.replies = json.NewDecoder(replies)
	if err := p.process.Start(); err != nil {
		return nil, "", err
	}
	versions, err := p.listen()
	if err == nil {
		p.folder, err = os.MkdirTemp("", "argand-peers-")
	}
	if err != nil {
		p.stop()
		return nil, "", err
	}
	if p.hasNumexpr = versions.Numexpr != ""; !p.hasNumexpr {
		versions.Numexpr = "is left out: it is not installed"
	}
	return p, fmt.Sprintf("NumPy %s; numexpr %s", versions.NumPy, versions.Numexpr), nil
}

func (p *python) stop() {
	if p != nil {
		_ = p.requests.Close()
		_ = p.process.Wait() // a failure has been reported already
		_ = os.RemoveAll(p.folder)
	}
}

// listen gives the last line of Python's own error, if it has ended.
func (p *python) listen() (r reply, err error) {
	if err = p.replies.Decode(&r); err != nil {
		p.stop()
		lines := strings.Split(strings.TrimSpace(p.complaints.String()), "\n")
		err = fmt.Errorf("%s ended: %s", p.process.Path, lines[len(lines)-1])
	}
	return r, err
}

func (p *python) ask(request map[string]any) (reply, error) {
	if err := json.NewEncoder(p.requests).Encode(request); err != nil {
		return reply{}, err
	}
	return p.listen()
}

// load gives statements a copy of each operand under its name, and one of dst.
func (p *python) load(names []string, operands []array, dst array) error {
	if p == nil {
		return nil
	}
	files, arrays := map[string][2]string{}, map[string]array{"dst": dst}
	for i, name := range names {
		arrays[name] = operands[i]
	}
	for name, a := range arrays {
		files[name] = [2]string{filepath.Join(p.folder, name), a.String()}
		if err := os.WriteFile(files[name][0], a.bytes, 0o600); err != nil {
			return err
		}
	}
	p.dst = dst.element
	_, err := p.ask(map[string]any{"load": files})
	return err
}

// contender takes a statement that leaves its results in dst.
func (p *python) contender(name, statement string, threads int) contender {
	if p == nil {
		return contender{}
	}
	return contender{
		name: name,
		time: func(runs int) (time.Duration, error) {
			r, err := p.ask(map[string]any{"statement": statement, "runs": runs, "threads": threads})
			return time.Duration(r.Seconds * float64(time.Second)), err
		},
		results: func() (array, error) {
			path := filepath.Join(p.folder, "results")
			if _, err := p.ask(map[string]any{"save": path, "count": judged}); err != nil {
				return array{}, err
			}
			saved, err := os.ReadFile(path)
			return array{p.dst, saved}, err
		},
	}
}
