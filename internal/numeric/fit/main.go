// Command fit makes the coefficients, constants and tables of the precise functions.
//
// Each argument is a Sollya script, NAME.sollya, which calls the procedures of prelude.sollya. What it declares is
// written beside it as kernel code, in NAME_fit.go. A package asks for that with
//
//	//go:generate go run github.com/argand/argand/internal/numeric/fit NAME.sollya
package main

import (
	_ "embed"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
)

//go:embed prelude.sollya
var prelude string

func main() {
	log.SetFlags(0)
	for _, script := range os.Args[1:] {
		if err := generate(script); err != nil {
			log.Fatalf("fit: %s: %v", script, err)
		}
	}
}

func generate(script string) error {
	text, err := os.ReadFile(script)
	if err != nil {
		return err
	}
	sollya := exec.Command("sollya", "--warnonstderr")
	sollya.Stdin = strings.NewReader(prelude + string(text) + "\nquit;\n")
	sollya.Stderr = os.Stderr
	printed, err := sollya.Output()
	if err != nil {
		return fmt.Errorf("running Sollya 8 (apt-get install sollya): %w", err)
	}
	source, err := render(os.Getenv("GOPACKAGE"), script, string(printed))
	if err != nil {
		return err
	}
	return os.WriteFile(strings.TrimSuffix(script, ".sollya")+"_fit.go", source, 0o644)
}
