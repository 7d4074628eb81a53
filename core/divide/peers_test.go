package divide_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

// peer says how to run a library's own division. Its shell commands run in a temporary folder, with $DRIVERS naming
// testdata/drivers and $ARGAND_PEERS the conda environments that docs/schemes.md sets up.
type peer struct {
	build, run    string
	f64Only       bool
	refusesByZero bool
}

func cpp(flags string) peer {
	return peer{build: `g++ -std=c++17 -O2 -ffp-contract=off -o driver "$DRIVERS/driver.cpp" ` + flags, run: "./driver"}
}

func python(interpreter, library string) peer {
	plain := library == "cpython"
	return peer{run: interpreter + ` "$DRIVERS/driver.py" ` + library, f64Only: plain, refusesByZero: plain}
}

const (
	gccItself   = `-DPEER_COMPILER=__VERSION__ `
	cudaHeaders = `-I"$ARGAND_PEERS/headers/targets/x86_64-linux/include" -I"$ARGAND_PEERS/headers/include" -I"$ARGAND_PEERS/headers/include/cccl" `
	compilerRT  = `/usr/lib/llvm-14/lib/clang/*`
	crates      = `/usr/share/cargo/registry`
)

// peers is keyed by each library's first alias.
var peers = map[string]peer{
	"python":            python(`"$ARGAND_PEERS/python/bin/python"`, "cpython"),
	"python-3.11":       python("/usr/bin/python3", "cpython"),
	"numpy":             python(`"$ARGAND_PEERS/arrays/bin/python"`, "numpy"),
	"numpy-1":           python("/usr/bin/python3", "numpy"),
	"pytorch":           python(`"$ARGAND_PEERS/arrays/bin/python"`, "pytorch"),
	"jax":               python(`"$ARGAND_PEERS/arrays/bin/python"`, "jax"),
	"tensorflow":        python(`"$ARGAND_PEERS/tensorflow/bin/python"`, "tensorflow"),
	"cuda":              cpp(cudaHeaders + "-DPEER_CUCOMPLEX"),
	"thrust":            cpp(cudaHeaders + "-DPEER_THRUST"),
	"thrust-1":          cpp("-DPEER_THRUST"),
	"libcudacxx":        cpp(cudaHeaders + "-DPEER_LIBCUDACXX"),
	"cutlass":           cpp(cudaHeaders + "-DPEER_CUTLASS"),
	"kokkos":            cpp("-DPEER_KOKKOS -I/usr/include/trilinos"),
	"eigen-cpu":         cpp(`-DPEER_EIGEN -I"$ARGAND_PEERS/headers/include/eigen3"`),
	"eigen-3":           cpp("-DPEER_EIGEN -I/usr/include/eigen3"),
	"gcc":               cpp(gccItself),
	"gcc-limited-range": cpp(gccItself + "-fcx-limited-range"),
	"gcc-fortran-rules": cpp(gccItself + "-fcx-fortran-rules"),
	"clang":             cpp(`-DPEER_COMPILER="\"$(basename ` + compilerRT + `)\"" ` + compilerRT + "/lib/linux/libclang_rt.builtins-x86_64.a"),
	"lapack":            cpp("-DPEER_LAPACK -l:liblapack.so.3"),
	"julia":             {run: `"$ARGAND_PEERS/julia/bin/julia" --startup-file=no "$DRIVERS/driver.jl"`},
	"dotnet": {
		build:   `cp "$DRIVERS/driver.cs" . && DOTNET_CLI_TELEMETRY_OPTOUT=1 "$ARGAND_PEERS/dotnet/lib/dotnet/dotnet" build driver.cs --disable-build-servers --source . -o .`,
		run:     `"$ARGAND_PEERS/dotnet/lib/dotnet/dotnet" driver.dll`,
		f64Only: true,
	},
	"rust": {
		build: `rustc -O --cap-lints allow --crate-type lib --crate-name num_traits ` + crates + `/num-traits-0.2*/src/lib.rs --cfg has_i128 &&
			rustc -O --cap-lints allow --crate-type lib --crate-name num_complex --edition 2018 -L . --extern num_traits ` + crates + `/num-complex-*/src/lib.rs &&
			PEER_VERSION=$(basename ` + crates + `/num-complex-* | cut -d- -f3) rustc -O --edition 2021 -L . --extern num_complex "$DRIVERS/driver.rs"`,
		run: "./driver",
	},
}

// TestPeers runs each real library on 10^5 operands, wants its scheme's bits on all of them, and rewrites its fixture.
func TestPeers(t *testing.T) {
	requirePeers(t)
	for _, library := range recordedLibraries() {
		t.Run(library.Aliases[0], func(t *testing.T) {
			peer, folder := peers[library.Aliases[0]], t.TempDir()
			shell(t, folder, peer.build)
			var rows []fixtureRow
			for _, f := range compiledFormats {
				if peer.f64Only && f != fp.F64 {
					continue
				}
				operands := mixedQuads(f)
				if peer.refusesByZero {
					operands = slices.DeleteFunc(operands, func(q quad) bool { return f.IsZero(q[2]) && f.IsZero(q[3]) })
				}
				version, answers := peer.divide(t, folder, f, operands)
				if version != library.Version {
					t.Errorf("the catalogue says %v, but version %s is installed", library, version)
				}
				checkAgreement(t, library, f, operands, answers)
				rows = append(rows, tellingRows(t, library, f, operands, answers)...)
			}
			if !t.Failed() {
				writeFixture(t, library, rows)
			}
		})
	}
}

// TestPeersContractedByGCC compiles libraries with fused multiply-adds, and wants what the contraction rule predicts.
func TestPeersContractedByGCC(t *testing.T) {
	requirePeers(t)
	for _, library := range recordedLibraries() {
		name := library.Aliases[0]
		if !slices.Contains([]string{"cuda", "cutlass", "kokkos", "eigen-cpu", "gcc-fortran-rules"}, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			peer, folder := peers[name], t.TempDir()
			// The rule describes scalar code: a vectoriser may merge the two parts and choose other products.
			shell(t, folder, peer.build+" -mavx2 -mfma -ffp-contract=fast -fno-tree-vectorize")
			library.Arithmetic = "fma"
			for _, f := range compiledFormats {
				operands := mixedQuads(f)
				_, answers := peer.divide(t, folder, f, operands)
				checkAgreement(t, library, f, operands, answers)
			}
		})
	}
}

func requirePeers(t *testing.T) {
	t.Helper()
	if os.Getenv("ARGAND_PEERS") == "" {
		t.Skip("needs the libraries themselves: see docs/schemes.md; TestFixtures checks their recorded answers")
	}
}

func (p peer) divide(t *testing.T, folder string, f fp.Format, operands []quad) (version string, answers []quotient) {
	t.Helper()
	size := f.Width() / 8
	var in []byte
	for _, q := range operands {
		for _, x := range q {
			in = append(in, binary.LittleEndian.AppendUint64(nil, x)[:size]...)
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "in"), in, 0o600); err != nil {
		t.Fatal(err)
	}
	version = shell(t, folder, fmt.Sprintf("%s %v in out", p.run, f))
	out, err := os.ReadFile(filepath.Join(folder, "out"))
	if err != nil || len(out) != len(in)/2 {
		t.Fatalf("the driver wrote %d bytes for %d: %v", len(out), len(in)/2, err)
	}
	answers = make([]quotient, len(operands))
	for i := range 2 * len(answers) {
		var word [8]byte
		copy(word[:size], out[i*size:])
		answers[i/2][i%2] = binary.LittleEndian.Uint64(word[:])
	}
	return version, answers
}

func shell(t *testing.T, folder, script string) string {
	t.Helper()
	drivers, err := filepath.Abs("testdata/drivers")
	if err != nil {
		t.Fatal(err)
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), "sh", "-c", script)
	command.Dir, command.Stderr, command.Env = folder, &complaints, append(os.Environ(), "DRIVERS="+drivers)
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%.2000s", script, err, printed, &complaints)
	}
	return strings.TrimSpace(string(printed))
}
