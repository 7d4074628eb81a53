package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/outfile"
	"github.com/argand/argand/internal/files/table"
	"github.com/argand/argand/lab"
)

const fileHelp = `FILE is CSV, TSV, columns parted by spaces, Touchstone, Matrix Market, or NumPy's .npy or .npz;
- is standard input. Several files are a .npy array for each argument, all of one shape.`

// argumentsAndMore is arguments, where the last may come several times.
func argumentsAndMore(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		return arguments(names...)(cmd, args[:min(len(args), len(names))])
	}
}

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

// checkOutput refuses an -o that names an unknown kind of file, or one of those that the command reads.
func (f *fileFlags) checkOutput(cmd *cobra.Command, read []string) error {
	if err := checkNotRead(cmd, f.output, read); err != nil {
		return err
	}
	if err := table.CheckOutputName(f.output); err != nil {
		return fmt.Errorf("-o %s: %w", f.output, err)
	}
	return nil
}

// checkNotRead refuses an output that is one of the files that the command reads, under any name.
func checkNotRead(cmd *cobra.Command, output string, read []string) error {
	if existing, err := os.Stat(output); err == nil && existing.Mode().IsRegular() {
		for _, path := range read {
			info, _ := os.Stat(path) // a file that is not there gets its error when it is opened
			if path == "-" {
				info = infoOf(cmd.InOrStdin())
			}
			if os.SameFile(existing, info) {
				return fmt.Errorf("-o %s would replace a file that this command reads; choose another name", output)
			}
		}
	}
	return nil
}

// A rowFunction turns a batch of rows into as many rows of results. Both are columns of encodings.
type rowFunction func(f fp.Format, in [][]uint64) (out [][]uint64, err error)

// A rowJob is what a command does to the rows of a file.
type rowJob struct {
	fields    []table.Field
	format    fp.Format    // zero takes a typed file's own, or else the widest that there is
	only      []fp.Format  // if set, the formats that there are, the widest last
	output    table.Output // without a format, it takes the job's
	compute   rowFunction
	namesRows bool                                    // compute may fail with a *lab.UndecidedError, whose row is then named
	reduce    func(fp.Format) (*lab.Reduction, error) // if set, it takes the place of compute and gives one row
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

// mapRows writes a job's results for the rows of the files at paths.
func (f *fileFlags) mapRows(cmd *cobra.Command, paths []string, job rowJob) error {
	inputs, err := openInputs(cmd, paths)
	if err != nil {
		return err
	}
	defer inputs.close()
	options := table.Options{Fields: job.fields, Columns: f.columns, Decimal: f.decimal}
	if job.format != 0 {
		options.Formats = []fp.Format{job.format}
	}
	reader, err := table.OpenFiles(inputs.files(), options)
	if err != nil {
		return err
	}
	defer reader.Close()
	job.chooseFormat(cmd, reader)
	job.output.Name, job.output.Hex = f.output, f.hex
	if job.reduce == nil {
		job.output.Shape = reader.Shape()
	}

	fill := func(w io.Writer) error { return copyRows(cmd, inputs[0].name, reader, inputs.close, w, job) }
	if f.output == "" || f.output == "-" {
		err = fill(cmd.OutOrStdout())
	} else {
		err = outfile.Write(f.output, fill)
	}
	// The notes can explain an error too: they say how the file was taken.
	notes := reader.Notes()
	for _, format := range fp.AllFormats() {
		notes = append(notes, reader.Losses(format).Notes()...)
	}
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", withFlags(note))
	}
	return err
}

// copyRows reads each batch while the one before is computed and written. If that fails, stopReading ends a wait
// for more input.
func copyRows(cmd *cobra.Command, name string, reader *table.Reader, stopReading func(), file io.Writer, job rowJob) error {
	const batchRows = 1 << 16
	writer, err := table.NewWriter(file, job.output)
	if err != nil {
		return err
	}
	progress, finish := showProgress(cmd, cmd.Name())
	defer finish()
	held := make([][]uint64, reader.Scalars())
	var numbers []uint64 // of the held rows
	write := func() error {
		results, err := job.compute(job.format, held)
		if undecided, is := errors.AsType[*lab.UndecidedError](err); is {
			return fmt.Errorf("%s, row %d: %s", name, numbers[undecided.Index], undecided.Reason())
		}
		if err != nil {
			return err
		}
		return writer.Write(results...)
	}
	end := writer.Finish
	if job.reduce != nil {
		reduction, err := job.reduce(job.format)
		if err != nil {
			return err
		}
		write = func() error { return reduction.Add(cmd.Context(), held) }
		end = func() error {
			result, err := reduction.Result(cmd.Context())
			if err != nil {
				return err
			}
			return errors.Join(writer.Write(result...), writer.Finish())
		}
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
			return end()
		case err != nil:
			return err
		default:
			held, batch.Values[0] = batch.Values[0], held // the reader fills the old ones next
			if job.namesRows {
				numbers = append(numbers[:0], batch.Rows...)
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
