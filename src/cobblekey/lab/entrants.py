"""Bots as the command line names them: a level or ``module:name``, with any ``@`` budget."""

import importlib
import inspect
import pkgutil
import re
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from cobblekey.bots import LEVELS, bot
from cobblekey.core.errors import BadSetup, excerpt

Factory = Callable[..., Any]
"""Takes ``seed`` as a keyword, and returns an object with ``choose(view)``."""

_BUDGET = re.compile(r"(?P<effort>\d{1,10})|(?P<seconds>\d{0,9}\.?\d{1,9})s", re.ASCII)
_OWN_FOLDER = Path(__file__).parent


class LimitKeywords(TypedDict, total=False):
    """The keywords that give a bot its search limit."""

    seconds: float
    effort: int


class Entrant(NamedTuple):
    name: str
    budget: LimitKeywords

    @property
    def is_built_in(self) -> bool:
        return self.name in LEVELS

    def load(self, usual: LimitKeywords) -> Factory:
        """``usual`` is the limit of a bot with no budget. It runs the user's module."""
        if self.is_built_in:
            return partial(bot, self.name, **(self.budget or usual))
        sys.path.insert(0, str(Path.cwd()))
        try:
            factory = pkgutil.resolve_name(self.name)
        except (Exception, SystemExit) as error:
            raise BadSetup("lab_bot_not_loaded", bot=self.name, reason=explain(error)) from None
        if not callable(factory):
            raise BadSetup("lab_bot_not_callable", bot=self.name)
        taken = _accepted_by(factory, self.budget or usual)
        if self.budget and not taken:
            raise BadSetup("lab_budget_unused", bot=self.name, keyword=next(iter(self.budget)))
        return partial(factory, **taken)


def read_entrant(written: str) -> Entrant:
    """Checked as far as it can be without running a user's code. Raises ``BadSetup``."""
    name, at_sign, amount = written.partition("@")
    module, _, attribute = name.partition(":")
    if module.endswith(".py"):
        example = f"{PurePath(module).stem}:{attribute or 'Bot'}"
        raise BadSetup("lab_bot_is_a_file", bot=excerpt(name), example=excerpt(example))
    parts = [*module.split("."), *attribute.split(".")]
    if name not in LEVELS and not all(part.isidentifier() for part in parts):
        raise BadSetup("lab_no_such_bot", bot=excerpt(name), levels=list(LEVELS))
    if not at_sign:
        return Entrant(name, {})
    found = _BUDGET.fullmatch(amount)
    if not found:
        raise BadSetup("lab_budget_form", found=excerpt(written))
    budget: LimitKeywords = (
        {"effort": int(amount)} if found["effort"] else {"seconds": float(found["seconds"])}
    )
    # Made only to check the limit.
    bot("random", **budget)
    return Entrant(name, budget)


def explain(error: BaseException) -> str:
    """What a user's bot raised, and where."""
    return excerpt(traceback.format_exception_only(error)[-1].strip(), 300) + _where(error)


def _where(error: BaseException) -> str:
    """The last line that ran outside the lab and Python's machinery for importing."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    for file, line in reversed(places):
        is_importing = file in (pkgutil.__file__, importlib.__file__) or file[:1] == "<"
        if not is_importing and Path(file).parent != _OWN_FOLDER:
            return f" ({Path(file).name}:{line})"
    return ""


def _accepted_by(factory: Factory, keywords: LimitKeywords) -> dict[str, object]:
    """Those of the keywords that the factory has a parameter for."""
    try:
        named = inspect.signature(factory).parameters
    except (TypeError, ValueError):
        return {}
    return {name: value for name, value in keywords.items() if name in named}
