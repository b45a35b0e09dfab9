"""Numba decorators for the compiled bots, with a disk cache that a change to them invalidates."""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]

# _nrt=False turns off Numba's reference counting, which would slow each call that passes arrays.
_njit: Any = partial(cast(Any, numba.njit), _nrt=False, no_cfunc_wrapper=True, error_model="numpy")


def inner(function: F) -> F:
    """For a function that only compiled code calls. It may not make arrays."""
    return cast(F, _njit(forceinline=True, no_cpython_wrapper=True)(function))


def entry(*depends_on: str) -> Callable[[F], F]:
    """For a function that Python calls. It may not make arrays either.

    ``depends_on`` has the files outside its folder whose code or constants it is compiled with.
    """

    def decorate(function: F) -> F:
        # Numba invalidates its cache only when the function's own file changes. The cache is keyed
        # by name, so a hash of all the sources goes into the name.
        folder = Path(function.__code__.co_filename).parent
        sources = [*sorted(folder.glob("*.py")), *map(Path, (__file__, *depends_on))]
        stamp = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
        function.__qualname__ += f"_{stamp[:12]}"
        try:
            return cast(F, _njit(cache=True)(function))
        except RuntimeError:
            # No folder can be written to.
            return cast(F, _njit()(function))

    return decorate


def ints(values: object) -> Array:
    return np.array(values, np.int64)
