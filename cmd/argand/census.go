package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/lab"
)

type censusFlags struct {
	reportFlags
	shard     string
	everySign bool
}

func newCensus() *cobra.Command {
	var flags censusFlags
	cmd := &cobra.Command{
		Use:   "census",
		Short: "Rank the schemes on every operand of a format of up to 8 bits",
		Long: `Census tries every a, b, c, d of a format of up to 8 bits. Where that is known to change no count, one
quadruple stands for the eight that come of negating either operand or conjugating both.`,
		Example: `  argand census --scheme smith
  argand census --format e2m1fn,e3m2fn
  argand census --format e5m2 --shard 3/8 --json > shard3.json
  argand census merge shard*.json`,
		Args: arguments(),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.census(cmd) },
	}
	flags.addFormat(cmd, "e4m3", byteFormats+", or eXmY of up to 8 bits; several with commas between")
	flags.addSchemes(cmd, "all, or with --scheme-file just those")
	flags.addDevice(cmd)
	flags.addReport(cmd)
	cmd.Flags().StringVar(&flags.shard, "shard", "1/1", "do only part `I/N`, where I is from 1 to N")
	cmd.Flags().BoolVar(&flags.everySign, "every-sign", false, "use no symmetry of signs, at eight times the cost")
	cmd.AddCommand(newMerge())
	return cmd
}

func (f *censusFlags) census(cmd *cobra.Command) error {
	formats, err := f.someFormats()
	if err != nil {
		return err
	}
	// The lab refuses a wide format at once, so those go first.
	slices.SortStableFunc(formats, func(x, y fp.Format) int { return y.Width() - x.Width() })
	shard, err := parseShard(f.shard)
	if err != nil {
		return err
	}
	l, closeLab, err := f.openLab(cmd)
	if err != nil {
		return err
	}
	defer closeLab()
	var reports []*lab.Report
	for _, format := range formats {
		progress, finish := showProgress(cmd, "census of "+format.String())
		report, err := l.Census(cmd.Context(), lab.CensusRequest{
			Format: format, Schemes: f.schemes, Arithmetic: f.arith(), Shard: shard, EverySign: f.everySign,
		}, progress)
		if finish(); err != nil {
			return err
		}
		reports = append(reports, report)
	}
	return f.printReports(cmd, reports)
}

func parseShard(text string) (lab.Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(before))
	count, countErr := strconv.Atoi(strings.TrimSpace(after))
	if indexErr != nil || countErr != nil || count < 1 {
		return lab.Shard{}, fmt.Errorf("--shard %s is not I/N; write 3/8 for the third of eight", literal.Quote(text))
	}
	return lab.Shard{Index: index, Count: count}, nil
}

func newMerge() *cobra.Command {
	var flags reportFlags
	cmd := &cobra.Command{
		Use:     "merge FILE...",
		Short:   "Join the JSON of a census's shards",
		Long:    "Merge joins what census --shard I/N --json printed. It refuses gaps, duplicates and shards of different censuses.",
		Example: "  argand census merge shard*.json\n  cat shard*.json | argand census merge - --json",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("merge needs the shards' files; see argand census merge --help")
			}
			byFormat := map[fp.Format][]*lab.Report{}
			for _, path := range paths {
				shards, err := readShards(cmd, path)
				if err != nil {
					return err
				}
				for _, shard := range shards {
					byFormat[shard.Format] = append(byFormat[shard.Format], shard)
				}
			}
			var reports []*lab.Report
			for _, format := range slices.Sorted(maps.Keys(byFormat)) {
				report, err := lab.Merge(byFormat[format])
				if err != nil {
					return fmt.Errorf("%v: %w", format, err)
				}
				reports = append(reports, report)
			}
			return flags.printReports(cmd, reports)
		},
	}
	flags.addReport(cmd)
	return cmd
}

// readShards reads the reports in a file, which a shell may have written in UTF-16.
func readShards(cmd *cobra.Command, path string) (shards []*lab.Report, err error) {
	input, err := openInput(cmd, path)
	if err != nil {
		return nil, err
	}
	defer input.close()
	decoder := json.NewDecoder(asUTF8(input))
	for {
		shard := new(lab.Report)
		switch err := decoder.Decode(shard); {
		case errors.Is(err, io.EOF) && len(shards) > 0:
			return shards, nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("%s is empty; did that shard finish?", input.name)
		case err != nil:
			return nil, fmt.Errorf("%s is not what argand census --json prints: %w", input.name, err)
		case shard.Study != "census":
			return nil, fmt.Errorf("%s is not what argand census --json prints", input.name)
		}
		shards = append(shards, shard)
	}
}

func asUTF8(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
