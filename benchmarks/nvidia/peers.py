"""Times cuCdivf and PyTorch beside `argand bench` on one NVIDIA GPU, and prints each target's ratio.

    python3 benchmarks/nvidia/peers.py [ARGAND]

It needs NumPy, CuPy and PyTorch. ARGAND is the command, `argand` by default, and it must find the same GPU through
WebGPU. The exit status is 1 if a target is missed.
"""

import json
import statistics
import subprocess
import sys
import time

import numpy as np

ROUNDS = 15
PASSES = 100  # between two waits for the GPU
MEBIBYTES = 1536  # 2^26 quotients
SCHEMES = ["naive", "smith", "cuda"]
# The intervals from which argand bench draws each function's arguments.
FUNCTIONS = {"sin": (-5, 5), "exp": (-5, 5), "log": (0, 100), "erf": (-5, 5), "log1p": (-1, 5)}
# PyTorch's names for the complex functions, whose parts argand bench draws evenly from -5 to 5.
COMPLEX_FUNCTIONS = {"csqrt": "sqrt", "cexp": "exp", "clog": "log"}
ADDEND = 0.01
FORMULA = f"d/(e*d+{ADDEND})"
SAMPLE = 1 << 16
CENSUS_SECONDS = 2

# A thread takes two quotients, so that it loads 16 bytes at a time.
CUCDIVF = r"""
#include <cuComplex.h>
extern "C" __global__ void divide(const float4* x, const float4* y, float4* quotients) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    float4 z = x[i], w = y[i];
    cuFloatComplex p = cuCdivf(make_cuFloatComplex(z.x, z.y), make_cuFloatComplex(w.x, w.y));
    cuFloatComplex q = cuCdivf(make_cuFloatComplex(z.z, z.w), make_cuFloatComplex(w.z, w.w));
    quotients[i] = make_float4(p.x, p.y, q.x, q.y);
}
"""
BLOCK = 256


def operands(distribution):
    """Returns dividends and divisors, drawn as argand bench draws them."""
    random = np.random.default_rng(1)
    low, high = {"sparse": (107 << 23, 147 << 23), "bits": (0, 255 << 23)}[distribution]
    bits = random.integers(low, high, (SAMPLE, 4), np.uint32) | random.integers(0, 2, (SAMPLE, 4), np.uint32) << 31
    if distribution == "sparse":
        bits[random.integers(0, 8, (SAMPLE, 1)) == np.arange(4)] = 0
    z = bits.view(np.complex64)
    return z[:, 0].copy(), z[:, 1].copy()


def complex_sample(seed: int) -> np.ndarray:
    return np.random.default_rng(seed).uniform(-5, 5, 2 * SAMPLE).astype(np.float32).view(np.complex64)


def rate(launch, wait, elements):
    """Returns the median number of elements a second. The first round is a warm-up."""
    rates = []
    for _ in range(1 + ROUNDS):
        start = time.perf_counter()
        for _ in range(PASSES):
            launch()
        wait()
        rates.append(PASSES * elements / (time.perf_counter() - start))
    return statistics.median(rates[1:])


class Peers:
    """All that needs CUDA."""

    def __init__(self):
        import cupy
        import torch

        self.cupy, self.torch = cupy, torch
        self.about = f"{torch.cuda.get_device_name()}, CuPy {cupy.__version__}, PyTorch {torch.__version__}"

    def cucdivf(self, distribution, elements):
        cupy = self.cupy
        x, y = (cupy.tile(cupy.asarray(z), elements // SAMPLE) for z in operands(distribution))
        quotients, kernel = cupy.empty_like(x), cupy.RawKernel(CUCDIVF, "divide")
        grid = (elements // (2 * BLOCK),)
        return rate(lambda: kernel(grid, (BLOCK,), (x, y, quotients)), cupy.cuda.Device().synchronize, elements)

    def pytorch(self, name, samples, elements):
        torch = self.torch
        arguments = [torch.from_numpy(sample).cuda().repeat(elements // SAMPLE) for sample in samples]
        results, function = torch.empty_like(arguments[0]), getattr(torch, name)
        return rate(lambda: function(*arguments, out=results), torch.cuda.synchronize, elements)

    def formula(self, elements: int) -> float:
        """Times FORMULA as three calls, which allocate nothing."""
        torch = self.torch
        d, e = (torch.from_numpy(complex_sample(seed)).cuda().repeat(elements // SAMPLE) for seed in (1, 2))
        results = torch.empty_like(d)

        def launch() -> None:
            torch.mul(e, d, out=results)
            torch.add(results, ADDEND, out=results)
            torch.div(d, results, out=results)

        return rate(launch, torch.cuda.synchronize, elements)


def argand(command, *arguments):
    """Returns the report of a command on the GPU, and how many seconds the process took."""
    start = time.perf_counter()
    done = subprocess.run([command, *arguments, "--device", "gpu", "--json"], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout), time.perf_counter() - start


def compare(rows, peers):
    """Yields what was timed, its rate, the peer, the peer's rate, and the least ratio that meets the target or None."""
    for distribution, least in [("sparse", 0.95), ("bits", 0.2)]:
        divisions = [row for row in rows if row.get("distribution") == distribution]
        elements = max(row["elements"] for row in divisions)
        cucdivf = peers.cucdivf(distribution, elements)
        yield f"PyTorch's division, {distribution}", peers.pytorch("div", operands(distribution), elements), "cuCdivf", cucdivf, None
        for row in divisions:
            variant = row.get("variant", "")
            target = {"tuned": least, "Array.Set": least, "hardware": 0.95}.get(variant)
            yield f"{row['name']} {variant}".strip() + f", {distribution}", row["rate"]["median"], "cuCdivf", cucdivf, target
    for row in rows:
        if row["name"] in FUNCTIONS:
            sample = np.random.default_rng(1).uniform(*FUNCTIONS[row["name"]], SAMPLE).astype(np.float32)
            yield row["name"], row["rate"]["median"], "PyTorch", peers.pytorch(row["name"], [sample], row["elements"]), 0.8
        elif row["name"] in COMPLEX_FUNCTIONS:
            theirs = peers.pytorch(COMPLEX_FUNCTIONS[row["name"]], [complex_sample(1)], row["elements"])
            yield row["name"], row["rate"]["median"], "PyTorch", theirs, 0.8
        elif row["name"] == FORMULA:
            yield FORMULA, row["rate"]["median"], "PyTorch", peers.formula(row["elements"]), 2


def main(command, peers):
    options = ["--arith", "hardware", "--rounds", str(ROUNDS), "--size", str(MEBIBYTES)]
    report, _ = argand(command, "bench", "exact", *SCHEMES, *FUNCTIONS, *COMPLEX_FUNCTIONS, FORMULA, *options)
    print(f"Argand: {report['device']}\nPeers: {peers.about}\n")
    print(f"{'billions a second':30}{'':>9}  {'peer':8}{'':>9}{'ratio':>8}  target")
    verdicts = []

    def verdict(met):
        verdicts.append(met)
        return "met" if met else "MISSED"

    for what, ours, peer, theirs, least in compare(report["rows"], peers):
        target = f"{least} {verdict(ours / theirs >= least)}" if least else ""
        print(f"{what:30}{ours / 1e9:9.4g}  {peer:8}{theirs / 1e9:9.4g}{ours / theirs:8.3f}  {target}".rstrip())

    exact = all(row["accuracy"]["exact"] == 1 for row in report["rows"] if row["name"] == "exact")
    print(f"\nevery path of exact gave correctly rounded quotients: {verdict(exact)}")
    _, seconds = argand(command, "census", "--format", "e4m3", "--scheme", "smith")
    print(f"census of smith, start-up included: {seconds:.2f} s, target {CENSUS_SECONDS} s {verdict(seconds <= CENSUS_SECONDS)}")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1] if len(sys.argv) > 1 else "argand", Peers()))
