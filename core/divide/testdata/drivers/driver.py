"""Divides with a Python library: driver.py LIBRARY FORMAT IN OUT. See driver.cpp."""

import array
import platform
import sys
from pathlib import Path

library, number_format, source, target = sys.argv[1:]


def with_cpython():
    values = array.array("d", Path(source).read_bytes())
    parts = array.array("d")
    for i in range(0, len(values), 4):
        quotient = complex(*values[i : i + 2]) / complex(*values[i + 2 : i + 4])
        parts.extend([quotient.real, quotient.imag])
    Path(target).write_bytes(parts)
    return platform.python_version()


def with_arrays(divide):
    import numpy

    values = numpy.fromfile(source, {"f32": numpy.complex64, "f64": numpy.complex128}[number_format])
    with numpy.errstate(all="ignore"):
        numpy.asarray(divide(values[0::2].copy(), values[1::2].copy())).tofile(target)


def with_numpy():
    import numpy

    with_arrays(numpy.divide)
    return numpy.__version__


def with_pytorch():
    import torch

    with_arrays(lambda x, y: (torch.from_numpy(x) / torch.from_numpy(y)).numpy())
    return torch.__version__


def with_jax():
    import jax

    jax.config.update("jax_enable_x64", True)
    with_arrays(jax.numpy.divide)
    return jax.__version__


def with_tensorflow():
    import tensorflow

    with_arrays(lambda x, y: tensorflow.constant(x) / tensorflow.constant(y))
    return tensorflow.__version__


print(globals()["with_" + library]())
