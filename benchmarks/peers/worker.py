"""Runs and times statements for the command peers: a line of JSON in, and a line of JSON out."""

import json
import sys
import timeit
from typing import Any

import numpy as np

try:
    import numexpr as ne
except ImportError:
    ne = None

names: dict[str, Any] = {}
timers: dict[str, timeit.Timer] = {}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    if "load" in request:
        names.clear()
        names.update(np=np, ne=ne, **{name: np.fromfile(path, dtype) for name, (path, dtype) in request["load"].items()})
        return {}
    if "save" in request:
        results = names["dst"][: request["count"]]
        results.tofile(request["save"])
        results[:] = 0
        return {}
    statement = request["statement"]
    if statement not in timers:
        timers[statement] = timeit.Timer(statement, globals=names)
    if ne:
        ne.set_num_threads(request["threads"])
    # This process has been asleep, so it first fetches what fits into the cache.
    if names["dst"].nbytes < 1 << 20:
        timers[statement].timeit(1)
    return {"seconds": timers[statement].timeit(request["runs"])}


print(json.dumps({"numpy": np.__version__, "numexpr": ne.__version__ if ne else ""}), flush=True)
for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
