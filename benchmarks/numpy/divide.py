"""Times "argand divide" on a .npy file beside NumPy's load, divide and save. Usage: python3 divide.py ./argand"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

ROWS = 10**7
ROUNDS = 15


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(argand: str, folder: Path) -> None:
    operands = folder / "operands.npy"
    np.save(operands, np.random.default_rng(1).standard_normal((ROWS, 4), dtype=np.float32).view(np.complex64))

    def ours() -> None:
        command = [argand, "divide", operands, "-o", folder / "ours.npy", "--device", "cpu"]
        subprocess.run(command, check=True, stderr=subprocess.DEVNULL)

    # NumPy runs in this process, so it is spared its own start. Nor does it wait for the disk, as Argand does.
    def theirs() -> None:
        z = np.load(operands)
        np.save(folder / "theirs.npy", z[:, 0] / z[:, 1])

    rounds = [(seconds(ours), seconds(theirs)) for _ in range(ROUNDS + 1)][1:]
    mine, numpys = (statistics.median(times) for times in zip(*rounds))
    ratio = statistics.median(a / b for a, b in rounds)
    print(f"argand {mine:.3f} s, NumPy {np.__version__} {numpys:.3f} s: {ratio:.2f} times as long")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
