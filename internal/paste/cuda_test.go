//go:build linux

package paste_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/testing/ctest"
	"github.com/argand/argand/internal/testing/testenv"
)

// No test here runs device code. They compile it, and read what the compiler made.

// kernels returns a header, and a device kernel for each of its functions in which every argument is a product.
func kernels(t *testing.T, texts []string) (header, program string) {
	program = `#include "argand.h"
#define as_f32(bits) __uint_as_float((uint32_t)(bits))
#define as_f64(bits) __longlong_as_double((long long)(bits))
`
	for i, tried := range trialsOf(t, texts, 1) {
		call, result := tried.call(func(x string) string { return x + " * " + x })
		program += fmt.Sprintf("__global__ void kernel%d(const uint64_t *in, %s *out) { (void)in; *out = %s; }\n", i, result, call)
	}
	return source(t, paste.C, paste.Options{Real: reals}, texts...), program
}

var fusedInPTX = regexp.MustCompile(`\bfma\.rn\.f(32|64)`)

// In PTX, a product or a sum without ".rn" is one that the assembler may still fuse.
var fusibleInPTX = regexp.MustCompile(`\bmul\.f(?:32|64)\s+(%\w+),`)

func TestCUDAFusesNothing(t *testing.T) {
	t.Parallel()
	header, program := kernels(t, subjects(subject.Precise, 30, 0))
	var counts []int
	for _, flag := range []string{"--fmad=false", "--fmad=true"} {
		path, err := ctest.Compile(t, "nvcc -ptx -Werror all-warnings "+flag, header, program)
		if err != nil {
			t.Fatal(err)
		}
		ptx, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		counts = append(counts, len(fusedInPTX.FindAll(ptx, -1)))
		for function := range strings.SplitSeq(string(ptx), "\n}\n") {
			for _, product := range fusibleInPTX.FindAllStringSubmatch(function, -1) {
				if sum := regexp.MustCompile(`\b(add|sub)\.f(32|64)\s.*` + product[1] + `[,;]`).FindString(function); sum != "" {
					t.Errorf("%s may be fused with %s", product[0], sum)
				}
			}
		}
	}
	if counts[0] == 0 || counts[0] != counts[1] {
		t.Errorf("there are %d fused operations without contraction, and %d with it", counts[0], counts[1])
	}
}

func TestCUDACompilesForHostAndDeviceButNotWithFastMath(t *testing.T) {
	t.Parallel()
	const program = `#include <cuda/std/complex>
#include "argand.h"

__global__ void divide(cuda::std::complex<float> *z) { z[0] = argand_cdivf(z[1], z[2]); }
__global__ void logarithm(double *x) { *x = argand_log(*x); }
double on_the_host(double x) { return argand_log(x); }`
	if _, err := ctest.Compile(t, "nvcc -c -Werror all-warnings", source(t, paste.C, paste.Options{}, "cdiv", "log"), program); err != nil {
		t.Error(err)
	}
	header, addition := source(t, paste.C, paste.Options{}, "add"), "#include \"argand.h\"\n__global__ void add(float *x) { *x = argand_addf(x[0], x[1]); }"
	for _, flag := range []string{"--use_fast_math", "--ftz=true", "--prec-div=false", "--prec-sqrt=false"} {
		if _, err := ctest.Compile(t, "nvcc -cubin "+flag, header, addition); err == nil || !strings.Contains(err.Error(), "Argand_needs_IEEE_754") {
			t.Errorf("%s: got %v", flag, err)
		}
	}
}

func TestHIPCompiles(t *testing.T) {
	if !testenv.Long() {
		t.Skip("only a long run installs HIP, which is large")
	}
	t.Parallel()
	header, program := kernels(t, subjects(subject.Precise, 1, 0))
	if _, err := ctest.Compile(t, "hipcc -c -O2 --offload-arch=gfx90a -Wall -Werror", header, program); err != nil {
		t.Error(err)
	}
}
