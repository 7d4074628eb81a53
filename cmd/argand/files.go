package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/outfile"
	"github.com/argand/argand/internal/table"
)

// fileFlags holds the flags of the commands that read a user's table, and of those that write one.
type fileFlags struct {
	columns []string
	decimal string
	output  string
	hex     bool
}

// addInput adds --columns and --decimal. order says what the columns stand for.
func (f *fileFlags) addInput(cmd *cobra.Command, order string) {
	cmd.Flags().StringSliceVar(&f.columns, "columns", nil, "`names` or numbers (from 1) of the columns of "+order)
	cmd.Flags().StringVar(&f.decimal, "decimal", "", "the file's decimal `mark`, point or comma, where 1,234 could mean either")
	complete(cmd, "decimal", "point", "comma")
}

func (f *fileFlags) addOutput(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to a `file` (.csv, .tsv or .npy), which appears whole or not at all")
	cmd.Flags().BoolVar(&f.hex, "hex", false, "write hex floats, such as -0x1.8p-03")
}

// An inputFile is the FILE of a command line.
type inputFile struct {
	io.Reader
	name  string
	info  fs.FileInfo // nil if it is not the system's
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
	if file, ok := in.Reader.(*os.File); ok {
		in.info, _ = file.Stat() // a file that cannot be examined is read as a pipe is
	}
	switch {
	case in.info != nil && in.info.IsDir():
		in.close()
		return in, fmt.Errorf("cannot read %s: it is a folder; name a file in it", in.name)
	case in.info == nil || !in.info.Mode().IsRegular():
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

// A rowFunction turns a batch of rows into as many rows of results. Both are columns of encodings.
type rowFunction func(f fp.Format, in [][]uint64) (out [][]uint64, err error)

// mapRows writes compute's results for each row of the file at path. Without a format in output it takes a typed
// file's own, or else f64.
func (f *fileFlags) mapRows(cmd *cobra.Command, path string, fields []table.Field, output table.Output, compute rowFunction) error {
	in, err := openInput(cmd, path)
	if err != nil {
		return err
	}
	defer in.close()
	if existing, err := os.Stat(f.output); err == nil && existing.Mode().IsRegular() && os.SameFile(existing, in.info) {
		return fmt.Errorf("-o %s would replace the rows with their results; choose another name", f.output)
	}
	reader, err := table.Open(in.Reader, table.Options{Name: in.name, Fields: fields, Columns: f.columns, Decimal: f.decimal})
	if err != nil {
		return err
	}
	defer reader.Close()
	if output.Format == 0 {
		output.Format = fp.F64
		if own, typed := reader.Format(); typed {
			output.Format = own
		}
	}
	output.Name, output.Hex = f.output, f.hex

	fill := func(w io.Writer) error { return copyRows(cmd, reader, w, output, compute) }
	if f.output == "" || f.output == "-" {
		err = fill(cmd.OutOrStdout())
	} else {
		err = outfile.Write(f.output, fill)
	}
	// The notes can explain an error too: they say how the file was taken.
	for _, note := range append(reader.Notes(), reader.Losses(output.Format).Notes()...) {
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", note)
	}
	return err
}

func copyRows(cmd *cobra.Command, reader *table.Reader, file io.Writer, output table.Output, compute rowFunction) error {
	const batchRows = 1 << 16
	writer, err := table.NewWriter(file, output)
	if err != nil {
		return err
	}
	progress, finish := showProgress(cmd, cmd.Name())
	defer finish()
	for cmd.Context().Err() == nil {
		batch, err := reader.Read(batchRows, output.Format)
		if errors.Is(err, io.EOF) {
			return writer.Finish()
		}
		if err != nil {
			return err
		}
		results, err := compute(output.Format, batch.Values[0])
		if err != nil {
			return err
		}
		if err := writer.Write(results...); err != nil {
			return err
		}
		if done, total := reader.Progress(); total > 0 && !isTerminal(file) {
			progress(done, total)
		}
	}
	return cmd.Context().Err()
}
