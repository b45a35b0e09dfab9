"""The card language: the checked part of Python in which Action Cards are written.

``compile_card`` checks the syntax tree against an allow-list and turns it into closures. The text
itself is never executed. Runs have budgets on steps, depth and sizes, and never on time.
"""

from cobblekey.cards.language.program import Program, Trace, Verdict, compile_card
from cobblekey.cards.language.source import BadCode
from cobblekey.cards.language.tracing import TraceStep

__all__ = ["BadCode", "Program", "Trace", "TraceStep", "Verdict", "compile_card"]
