"""Numba decorators, with a disk cache that any change to this folder invalidates."""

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
# _nrt=False turns off Numba's reference counting, which would slow each call that passes arrays.
_njit: Any = partial(cast(Any, numba.njit), _nrt=False, no_cfunc_wrapper=True, error_model="numpy")


def inner(function: F) -> F:
    """For a function that only compiled code calls. It may not make arrays."""
    return cast(F, _njit(forceinline=True, no_cpython_wrapper=True)(function))


def entry(function: F) -> F:
    """For a function that Python calls. It may not make arrays either."""
    # Numba invalidates its cache only when the function's own file changes. The cache is keyed by
    # name, so a hash of all the sources goes into the name.
    function.__qualname__ += f"_{_STAMP}"
    try:
        return cast(F, _njit(cache=True)(function))
    except RuntimeError:
        # No folder can be written to.
        return cast(F, _njit()(function))


def ints(values: object) -> Array:
    return np.array(values, np.int64)
