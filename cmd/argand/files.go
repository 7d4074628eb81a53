package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/outfile"
	"github.com/argand/argand/internal/files/table"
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

// A rowJob is what a command does to the rows of a file.
type rowJob struct {
	fields  []table.Field
	format  fp.Format    // zero takes a typed file's own, or else the widest that there is
	only    []fp.Format  // if set, the formats that there are, the widest last
	output  table.Output // without a format, it takes the job's
	compute rowFunction
	whole   bool // compute takes all the rows at once, and may return any number
}

// chooseFormat settles the formats that were left open.
func (j *rowJob) chooseFormat(cmd *cobra.Command, reader *table.Reader) {
	if j.format == 0 {
		j.format = fp.F64
		own, typed := reader.Format()
		if typed {
			j.format = own
		}
		if j.only != nil && !slices.Contains(j.only, j.format) {
			j.format = j.only[len(j.only)-1]
			fmt.Fprintf(cmd.ErrOrStderr(), "note: computing in %v, the widest format that this runs in\n", j.format)
		}
	}
	j.output.Format = cmp.Or(j.output.Format, j.format)
}

// mapRows writes a job's results for the rows of the file at path.
func (f *fileFlags) mapRows(cmd *cobra.Command, path string, job rowJob) error {
	in, err := openInput(cmd, path)
	if err != nil {
		return err
	}
	defer in.close()
	if existing, err := os.Stat(f.output); err == nil && existing.Mode().IsRegular() && os.SameFile(existing, in.info) {
		return fmt.Errorf("-o %s would replace the rows with their results; choose another name", f.output)
	}
	reader, err := table.Open(in.Reader, table.Options{Name: in.name, Fields: job.fields, Columns: f.columns, Decimal: f.decimal})
	if err != nil {
		return err
	}
	defer reader.Close()
	job.chooseFormat(cmd, reader)
	job.output.Name, job.output.Hex = f.output, f.hex

	fill := func(w io.Writer) error { return copyRows(cmd, reader, in.close, w, job) }
	if f.output == "" || f.output == "-" {
		err = fill(cmd.OutOrStdout())
	} else {
		err = outfile.Write(f.output, fill)
	}
	// The notes can explain an error too: they say how the file was taken.
	notes := reader.Notes()
	for _, format := range fp.Formats() {
		notes = append(notes, reader.Losses(format).Notes()...)
	}
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", note)
	}
	return err
}

// copyRows reads each batch while the one before is computed and written. If that fails, stopReading ends a wait
// for more input.
func copyRows(cmd *cobra.Command, reader *table.Reader, stopReading func(), file io.Writer, job rowJob) error {
	const batchRows = 1 << 16
	writer, err := table.NewWriter(file, job.output)
	if err != nil {
		return err
	}
	progress, finish := showProgress(cmd, cmd.Name())
	defer finish()
	held := make([][]uint64, reader.Scalars())
	write := func() error {
		results, err := job.compute(job.format, held)
		if err != nil {
			return err
		}
		return writer.Write(results...)
	}
	var writing sync.WaitGroup
	var writeErr error
	for {
		batch, err := reader.Read(batchRows, job.format)
		writing.Wait()
		switch failure := cmp.Or(writeErr, cmd.Context().Err()); {
		case failure != nil:
			return failure
		case errors.Is(err, io.EOF):
			if job.whole {
				if err := write(); err != nil {
					return err
				}
			}
			return writer.Finish()
		case err != nil:
			return err
		case job.whole:
			for i, column := range batch.Values[0] {
				held[i] = append(held[i], column...)
			}
		default:
			for i, column := range batch.Values[0] {
				held[i] = append(held[i][:0], column...)
			}
			writing.Go(func() {
				if writeErr = write(); writeErr != nil {
					stopReading()
				}
			})
		}
		if done, total := reader.Progress(); total > 0 && !isTerminal(file) {
			progress(done, total)
		}
	}
}
