package divide

import "github.com/argand/argand/core/fp"

// Libraries returns every library that has been placed, with the scheme that it ships. Those that were run, ran on
// x86-64 Linux; a compiler that fuses products, as most do on arm64 and on GPUs, turns IEEE arithmetic into "fma".
func Libraries() []Library {
	const (
		onlyF64    = "f64"
		onGPU      = "On a GPU, nvcc contracts products unless told not to: use the fma arithmetic."
		zeroRaises = "A zero divisor raises ZeroDivisionError."
		x86Flush   = "x86 also flushes a result that only just rounds up to the smallest normal value, which ftz keeps."
		leftovers  = "Elements left over after the last whole vector go through the C++ compiler's own division."
	)
	libraries := []Library{
		{
			Name: "CPython", Version: "3.14.8", Where: onlyF64, Scheme: "xla", Checked: Running,
			Aliases: []string{"python", "cpython", "python3", "python-3.14"}, Note: zeroRaises,
		},
		{
			Name: "CPython", Version: "3.11.2", Where: onlyF64, Scheme: "smith", Checked: Running,
			Aliases: []string{"python-3.11", "cpython-3.11"}, Note: zeroRaises,
		},
		{Name: "NumPy", Version: "2.5.4", Scheme: "numpy", Checked: Running, Aliases: []string{"numpy", "numpy-2"}},
		{Name: "NumPy", Version: "1.24.2", Scheme: "numpy", Checked: Running, Aliases: []string{"numpy-1"}},
		{
			Name: "PyTorch", Version: "2.10.0", Where: "CPU with AVX2", Scheme: "numpy", Arithmetic: "fma", Checked: Running,
			Aliases: []string{"pytorch", "torch", "pytorch-cpu"},
		},
		{
			Name: "PyTorch", Version: "2.10.0", Where: "CUDA", Scheme: "numpy", Arithmetic: "fma", Checked: Source,
			Aliases: []string{"pytorch-cuda", "pytorch-gpu"},
			Note:    "A divisor that is a scalar on the CPU is inverted first, and the tensor is multiplied by that. complex32 is computed in f32 and rounded back.",
		},
		{
			Name: "JAX", Version: "0.10.2", Where: "CPU with AVX2", Scheme: "xla", Arithmetic: "ftz+fma", Checked: Running,
			Aliases: []string{"jax", "xla", "openxla", "jax-cpu"},
			Note:    x86Flush + " On an NVIDIA GPU the formula is the same, but XLA's f32 division is approximate, which no arithmetic here imitates.",
		},
		{
			Name: "TensorFlow", Version: "2.19.1", Where: "CPU", Scheme: "eigen-cpu", Arithmetic: "ftz", Checked: Running,
			Aliases: []string{"tensorflow", "tf", "tensorflow-cpu"},
			Note:    x86Flush + " " + leftovers + " TensorFlow's GPU kernels come from MLIR, and have the formula of xla.",
		},
		{
			Name: "CuPy", Version: "14.2.0", Scheme: "cuda", Arithmetic: "ftz+fma", ArithmeticF64: "fma", Checked: Source,
			Aliases: []string{"cupy"}, Note: "CUDA flushes subnormals in f32 only.",
		},
		{
			Name: "cuComplex.h", Version: "13.2", Where: "host", Scheme: "cuda", Checked: Running,
			Aliases: []string{"cuda", "cucomplex", "cuCdiv", "cuCdivf"}, Note: onGPU,
		},
		{Name: "Thrust", Version: "3.2.0", Where: "host", Scheme: "cuda", Checked: Running, Aliases: []string{"thrust"}, Note: onGPU},
		{Name: "Thrust", Version: "1.17.2", Where: "host", Scheme: "cuda", Checked: Running, Aliases: []string{"thrust-1"}, Note: onGPU},
		{
			Name: "libcu++", Version: "3.2.0", Where: "host", Scheme: "libcudacxx", Checked: Running,
			Aliases: []string{"libcudacxx", "libcu++", "cuda::std::complex"}, Note: onGPU,
		},
		{Name: "CUTLASS", Version: "4.3.5", Where: "host", Scheme: "naive", Checked: Running, Aliases: []string{"cutlass"}, Note: onGPU},
		{Name: "Kokkos", Version: "3.4.1", Where: "host", Scheme: "kokkos", Checked: Running, Aliases: []string{"kokkos"}, Note: onGPU},
		{
			Name: "Eigen", Version: "5.0.1", Where: "CPU", Scheme: "eigen-cpu", Checked: Running,
			Aliases: []string{"eigen-cpu", "eigen-5"}, Note: leftovers,
		},
		{Name: "Eigen", Version: "3.4.0", Where: "CPU", Scheme: "naive", Checked: Running, Aliases: []string{"eigen-3"}, Note: leftovers},
		{
			Name: "Eigen", Version: "5.0.1", Where: "GPU, by default", Scheme: "naive", Arithmetic: "fma", Checked: Source,
			Aliases: []string{"eigen-gpu", "eigen-fast"},
		},
		{
			Name: "Eigen", Version: "5.0.1", Where: "GPU, EIGEN_FAST_MATH=0", Scheme: "eigen", Arithmetic: "fma", Checked: Source,
			Aliases: []string{"eigen-stable", "eigen"},
		},
		{
			Name: "gcc", Version: "12.2.0", Scheme: "libgcc", Checked: Running, Aliases: []string{"gcc", "g++", "libgcc", "libstdc++"},
			Serves: []string{"C", "C++", "std::complex", "Clang"},
		},
		{
			Name: "gcc", Version: "12.2.0", Where: "-fcx-limited-range or -ffast-math", Scheme: "naive", Checked: Running,
			Aliases: []string{"gcc-limited-range", "fcx-limited-range"},
		},
		{
			Name: "gcc", Version: "12.2.0", Where: "-fcx-fortran-rules", Scheme: "smith", Checked: Running,
			Aliases: []string{"gcc-fortran-rules", "fcx-fortran-rules"},
		},
		{
			Name: "compiler-rt", Version: "14.0.6", Scheme: "annex-g", Checked: Running, Aliases: []string{"clang", "compiler-rt", "llvm"},
			Note:   "On most Linux systems clang links libgcc unless it is given --rtlib=compiler-rt: for that, ask for gcc.",
			Serves: []string{"C", "C++", "std::complex"},
		},
		{
			Name: "LAPACK", Version: "3.11.0", Scheme: "lapack", Checked: Running,
			Aliases: []string{"lapack", "sladiv", "dladiv", "cladiv", "zladiv"},
		},
		{
			Name: "Go", Version: "1.26", Scheme: "go", Checked: Running, Aliases: []string{"go", "golang"},
			Note: "Go fuses products on arm64; under GOAMD64=v3 it gives the bits of neither ieee nor fma.",
		},
		{Name: "Julia", Version: "1.12.5", Scheme: "julia", Checked: Running, Aliases: []string{"julia"}},
		{Name: ".NET", Version: "10.0.12", Where: onlyF64, Scheme: "dotnet", Checked: Running, Aliases: []string{"dotnet", ".net", "c#", "csharp"}},
		{Name: "num-complex", Version: "0.4.0", Scheme: "naive", Checked: Running, Aliases: []string{"rust", "num-complex"}},
		{Name: "Swift Numerics", Version: "1.1.1", Scheme: "swift", Checked: Source, Aliases: []string{"swift", "swift-numerics"}},
	}
	for i, library := range libraries {
		if libraries[i].Formats = []fp.Format{fp.F32, fp.F64}; library.Where == onlyF64 {
			libraries[i].Formats = []fp.Format{fp.F64}
		}
	}
	return libraries
}
