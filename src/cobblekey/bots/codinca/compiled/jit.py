"""How functions are compiled, and kept on disk for the next run."""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from cobblekey.games.codinca import actions

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]

_SOURCES = [*sorted(Path(__file__).parent.glob("*.py")), Path(actions.__file__)]
_STAMP = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]
# Without the runtime, no references are counted as arrays are handed from call to call.
_njit: Any = partial(cast(Any, numba.njit), _nrt=False, no_cfunc_wrapper=True, error_model="numpy")


def inner(function: F) -> F:
    """For a function that only compiled code calls. It may not make arrays."""
    return cast(F, _njit(forceinline=True, no_cpython_wrapper=True)(function))


def entry(function: F) -> F:
    """For a function that Python calls. It may not make arrays either."""
    # Numba notices a change only to the function's own file, but files its cache by name.
    function.__qualname__ += f"_{_STAMP}"
    try:
        return cast(F, _njit(cache=True)(function))
    except RuntimeError:
        # No folder can be written to.
        return cast(F, _njit()(function))


def ints(values: object) -> Array:
    return np.array(values, np.int64)
