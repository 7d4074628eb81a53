package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/table"
)

// An inputFile is the FILE of a command line.
type inputFile struct {
	io.Reader
	name  string
	close func()
}

// openInput opens path, or standard input for "-".
func openInput(cmd *cobra.Command, path string) (inputFile, error) {
	in := inputFile{Reader: cmd.InOrStdin(), name: "standard input", close: func() {}}
	if path != "-" {
		file, err := os.Open(path)
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			return in, fmt.Errorf("cannot read %s: %w", path, pathError.Err)
		}
		in = inputFile{Reader: file, name: path, close: func() { _ = file.Close() }}
	}
	switch info := infoOf(in.Reader); {
	case info != nil && info.IsDir():
		in.close()
		return in, fmt.Errorf("cannot read %s: it is a folder; name a file in it", in.name)
	case info == nil || !info.Mode().IsRegular():
		in.interruptible(cmd.Context())
	}
	return in, nil
}

// interruptible lets Ctrl-C end a read from a pipe or a terminal, which could otherwise wait for ever.
func (in *inputFile) interruptible(ctx context.Context) {
	reader, writer := io.Pipe()
	source, closeSource := in.Reader, in.close
	go func() {
		_, err := io.Copy(writer, source)
		writer.CloseWithError(err)
	}()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	in.Reader, in.close = reader, func() {
		stop()
		_ = reader.Close()
		closeSource()
	}
}

// infoOf returns nil for what is not the system's, or cannot be examined. That is read as a pipe is.
func infoOf(reader io.Reader) (info fs.FileInfo) {
	if file, ok := reader.(*os.File); ok {
		info, _ = file.Stat()
	}
	return info
}

// inputFiles are the FILEs of a command line.
type inputFiles []inputFile

func openInputs(cmd *cobra.Command, paths []string) (inputs inputFiles, err error) {
	for i, path := range paths {
		if path == "-" && slices.Contains(paths[:i], path) {
			inputs.close()
			return nil, errors.New("only one file can be standard input")
		}
		in, err := openInput(cmd, path)
		if err != nil {
			inputs.close()
			return nil, err
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

func (inputs inputFiles) close() {
	for _, in := range inputs {
		in.close()
	}
}

func (inputs inputFiles) files() (files []table.File) {
	for _, in := range inputs {
		files = append(files, table.File{Name: in.name, Reader: in.Reader})
	}
	return files
}
