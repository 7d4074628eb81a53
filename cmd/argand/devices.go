package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/lab"
)

func newDevices() *cobra.Command {
	var flags sharedFlags
	cmd := &cobra.Command{
		Use:     "devices",
		Short:   "List the CPU and the WebGPU adapters, and which one each --device takes",
		Example: "  argand devices\n  argand devices --json",
		Args:    arguments(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			found := deviceList{Version: lab.Version, CPU: lab.New(nil).Device().Name, Adapters: []gpu.Info{}}
			if adapters, err := gpu.Adapters(cmd.Context()); err != nil {
				found.Problem = err.Error()
			} else {
				found.Adapters = adapters
			}
			if flags.json {
				return printJSON(cmd, found)
			}
			return found.page().print(cmd)
		},
	}
	flags.addJSON(cmd)
	return cmd
}

type deviceList struct {
	Version  int        `json:"version"`
	CPU      string     `json:"cpu"`
	Adapters []gpu.Info `json:"adapters"`          // the best first
	Problem  string     `json:"problem,omitempty"` // why there are none
}

func (d deviceList) page() *page {
	rows := [][]string{{"device", "--device", "--adapter", "hardware floats", "driver"}, {d.CPU, "cpu, auto"}}
	for i, adapter := range d.Adapters {
		choices, floats := "", "f32"
		if i == 0 {
			choices = "gpu"
		}
		if i == 0 && !adapter.Software {
			choices, rows[1][1] = "gpu, auto", "cpu"
		}
		if adapter.ShaderF16 {
			floats += ", f16"
		}
		rows = append(rows, []string{adapter.String(), choices, strconv.Itoa(i + 1), floats, adapter.Driver})
	}
	var p page
	p.table("", "llrll", rows)
	if d.Problem != "" {
		p.line("\nNo WebGPU: %s", d.Problem)
	}
	return &p
}
