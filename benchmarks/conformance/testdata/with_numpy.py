import sys

import numpy as np

if len(sys.argv) < 2:
    print("NumPy", np.__version__, end="")
else:
    name: str = sys.argv[1]
    function: np.ufunc = getattr(np, "arc" + name[1:] if name.startswith("a") else name)
    with np.errstate(all="ignore"):
        sys.stdout.buffer.write(function(np.frombuffer(sys.stdin.buffer.read(), np.complex128)).tobytes())
