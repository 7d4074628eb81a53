"""Time Argand's reference against Arb, on (exp(z)-1)/z at Gaussian f64 arguments.

Run it from the root of the checkout, with python-flint installed:

    python benchmarks/arb/reference.py

Both run on one core, in turns, and the best round of each counts. Argand's time
includes decoding the arguments and rounding the result. Arb's is only that of its
three operations at 128 bits, called from Python on balls that are made beforehand.
"""

import random
import re
import subprocess
import tempfile
import time
from pathlib import Path

import flint

ROUNDS = 7
POINTS = 50_000


def time_arb(points):
    one = flint.acb(1)
    start = time.perf_counter()
    for z in points:
        (z.exp() - one) / z
    return (time.perf_counter() - start) / len(points) * 1e6


def time_argand(program):
    flags = ["-test.run=^$", "-test.bench=^BenchmarkGaussian$", "-test.cpu=1", f"-test.benchtime={POINTS}x"]
    output = subprocess.run([program, *flags], check=True, capture_output=True, text=True).stdout
    return float(re.search(r"([\d.]+) ns/op", output)[1]) / 1e3


def main():
    flint.ctx.prec = 128
    draw = random.Random(1).gauss
    points = [flint.acb(draw(0, 1), draw(0, 1)) for _ in range(POINTS)]
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder) / "truth.test")
        subprocess.run(["go", "test", "-c", "-o", program, "./internal/truth"], check=True)
        rounds = [(time_arb(points), time_argand(program)) for _ in range(ROUNDS)]
    arb, argand = map(min, zip(*rounds))
    print(f"Arb (python-flint {flint.__version__}): {arb:.2f} µs a point")
    print(f"Argand: {argand:.2f} µs a point")
    print(f"Arb's time over Argand's: {arb / argand:.2f}")


if __name__ == "__main__":
    main()
