"""Recording a run row by row. The closures are the usual ones, each wrapped as it is built."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, cast

from typing_extensions import TypedDict

from cobblekey.cards.language.display import display, shorten
from cobblekey.cards.language.machine import (
    FIRST_SLOT,
    MACHINE,
    OUTER,
    RETURNED,
    UNSET,
    Evaluate,
    Frame,
    Machine,
)
from cobblekey.cards.language.reductions import Expression, Reducer, Reduction, main_expression
from cobblekey.cards.language.scopes import Hooks, Scope, Work, parameters
from cobblekey.cards.language.templates import (
    MAX_HOLE_TEXT,
    MAX_ROW_TEXT,
    Source,
    Template,
    inner_operands,
    operands,
)
from cobblekey.cards.language.values import Opaque

MAX_ROWS = 500
MAX_VARIABLES = 16
# In characters, for a whole trace.
MAX_PRINTED = 2_000
MAX_REDUCTION_TEXT = 30_000

# Makes a row's result from its frame and what its closure returned.
Outcome = Callable[[Frame, Any], str]


class TraceStep(TypedDict):
    """One statement or test of a traced run.

    ``shown`` is its code with the values filled in, ``reads`` has the index in the run of each
    card that it read, and ``depth`` counts the calls that it is inside. ``reductions`` works its
    expression out one operation at a time, and ``printed`` is what ``print`` has written since the
    step before.
    """

    line: int
    shown: str
    result: str
    variables: dict[str, str]
    reads: list[int]
    depth: int
    reductions: list[Reduction]
    printed: str


@dataclass
class Row:
    """A statement or test that has begun. Those inside it finish, and are recorded, first."""

    line: int
    template: Template
    scope: Scope
    frame: Frame
    depth: int
    reducer: Reducer | None = None
    values: dict[ast.expr, str] = field(default_factory=dict)
    reads: dict[int, None] = field(default_factory=dict)


class _Reads(dict[tuple[int, int], None]):
    """``Machine.reads`` that also notes each card read on the innermost open row."""

    def __init__(self, open_rows: list[Row]) -> None:
        self.open_rows = open_rows

    def __setitem__(self, read: tuple[int, int], nothing: None) -> None:
        super().__setitem__(read, nothing)
        if self.open_rows:
            self.open_rows[-1].reads[read[0]] = None


class Recorder(Machine):
    def __init__(self) -> None:
        super().__init__()
        self.open_rows: list[Row] = []
        self.reads = _Reads(self.open_rows)
        self.rows: list[TraceStep] = []
        self.cut = False
        self.given: str | None = None
        self.output = ""
        self.output_recorded = 0
        self.reduction_text = 0

    def write(self, texts: list[str], sep: str, end: str) -> None:
        if len(self.output) <= MAX_PRINTED:
            self.output += sep.join(texts) + end
            if len(self.output) > MAX_PRINTED:
                self.output = self.output[:MAX_PRINTED] + "…"

    def reduce(self, node: ast.expr, frame: Frame, value: Any) -> None:
        # The last open row is not always the one: ``map`` swallows a StopIteration from inside it.
        row = next(row for row in reversed(self.open_rows) if row.frame is frame)
        if row.reducer and self.reduction_text <= MAX_REDUCTION_TEXT:
            self.reduction_text += row.reducer.note(node, value)
        else:
            row.reducer = None

    def record(self, row: Row, shown: str, result: str) -> None:
        reductions = row.reducer.reductions if row.reducer else []
        variables = self._variables(row)
        self._add(row.line, shown, result, variables, list(row.reads), row.depth, reductions)

    def finish(self, failed: bool, lines: list[str]) -> list[TraceStep]:
        """The rows. Those of a run that failed end with the one that had no result."""
        if failed and self.open_rows and not self.cut:
            row = self.open_rows[-1]
            self.record(row, row.template.fill(row.values), "")
        elif failed:
            variables = self.rows[-1]["variables"] if self.rows else {}
            self._add(self.line, lines[self.line - 1].strip(), "", variables, [], self.calls, [])
        return self.rows

    def _add(
        self,
        line: int,
        shown: str,
        result: str,
        names: dict[str, str],
        reads: list[int],
        depth: int,
        reductions: list[Reduction],
    ) -> None:
        self.cut = len(self.rows) >= MAX_ROWS
        if not self.cut:
            self.rows.append(
                {
                    "line": line,
                    "shown": shorten(shown, MAX_ROW_TEXT),
                    "result": shorten(result, MAX_ROW_TEXT),
                    "variables": names,
                    "reads": reads,
                    "depth": depth,
                    "reductions": reductions,
                    "printed": self.output[self.output_recorded :],
                }
            )
            self.output_recorded = len(self.output)

    def _variables(self, row: Row) -> dict[str, str]:
        """Innermost first. The parameter is left out until it changes, as the page shows it."""
        variables: dict[str, str] = {}
        frame = row.frame
        for scope in row.scope.chain():
            for name, slot in scope.slots.items():
                value = frame[slot]
                if value is UNSET or isinstance(value, Opaque) or len(variables) >= MAX_VARIABLES:
                    continue
                text = display(value)
                if scope.outer or slot != FIRST_SLOT or text != self.given:
                    variables.setdefault(shorten(name, MAX_HOLE_TEXT), text)
            frame = frame[OUTER]
        return variables


class Tracer(Hooks):
    def __init__(self, tree: ast.FunctionDef, lines: list[str]) -> None:
        source = Source(lines)
        self.templates: dict[ast.AST, Template] = {}
        self.expressions: dict[ast.AST, Expression] = {}
        self.parents: dict[ast.AST, ast.AST] = {}
        stack: list[ast.AST] = list(tree.body)
        while stack:
            node = stack.pop()
            for part, template in _rows_of(node, source):
                self.templates[part] = template
                if expression := main_expression(part, source):
                    self.expressions[part] = expression
            # Versions of Python differ on where things stand inside an f-string.
            if not isinstance(node, ast.JoinedStr):
                for child in ast.iter_child_nodes(node):
                    self.parents[child] = node
                    stack.append(child)
        self.holes = {hole for each in self.templates.values() for hole, _ in each.parts}
        self.reduced = {part for each in self.expressions.values() for part in each.spans}

    def value(self, node: ast.expr, evaluate: Evaluate) -> Evaluate:
        is_hole, is_reduced = node in self.holes, node in self.reduced
        if not is_hole and not is_reduced:
            return evaluate
        in_arithmetic = isinstance(self.parents[node], ast.BinOp | ast.UnaryOp)

        def traced(frame: Frame) -> Any:
            value = evaluate(frame)
            recorder = frame[MACHINE]
            if recorder.cut:
                return value
            if is_reduced:
                recorder.reduce(node, frame, value)
            if is_hole and not isinstance(value, Opaque):
                text = display(value)
                if len(text) <= MAX_HOLE_TEXT:
                    negative = in_arithmetic and text.startswith("-")
                    recorder.open_rows[-1].values[node] = f"({text})" if negative else text
            return value

        return traced

    def step(self, node: ast.AST, scope: Scope, work: Work) -> Work:
        if node not in self.templates:
            return work
        template, parent = self.templates[node], self.parents.get(node)
        if isinstance(node, ast.arguments):
            assert isinstance(parent, ast.FunctionDef)
            return cast(Work, _entering(parent, template, scope, work))
        line = getattr(node.pattern if isinstance(node, ast.match_case) else node, "lineno", 1)
        outcome = _outcome(node, parent, scope)
        expression = self.expressions.get(node)
        # Each turn of a loop has its own row, so its start needs one only to show cards being read.
        only_if_reading = isinstance(node, ast.For)

        def traced(frame: Frame, *more: Any) -> Any:
            recorder = frame[MACHINE]
            if recorder.cut:
                return work(frame, *more)
            if recorder.given is None:
                recorder.given = display(frame[FIRST_SLOT])
            reducer = Reducer(expression) if expression else None
            row = Row(line, template, scope, frame, recorder.calls, reducer)
            place = len(recorder.open_rows)
            recorder.open_rows.append(row)
            value = work(frame, *more)
            del recorder.open_rows[place:]
            if row.reads or not only_if_reading:
                recorder.record(row, template.fill(row.values), outcome(frame, value))
            return value

        return cast(Work, traced)


def _entering(node: ast.FunctionDef, template: Template, scope: Scope, body: Evaluate) -> Evaluate:
    slots = [scope.slots[name] for name in parameters(node.args)][:MAX_VARIABLES]

    def traced(frame: Frame) -> Any:
        recorder = frame[MACHINE]
        if not recorder.cut:
            shown = f"{node.name}({', '.join(display(frame[slot]) for slot in slots)})"
            recorder.record(Row(node.lineno, template, scope, frame, recorder.calls), shown, "")
        return body(frame)

    return traced


def _rows_of(node: ast.AST, source: Source) -> list[tuple[ast.AST, Template]]:
    """The parts of a node that have rows, and what each row shows."""

    def alone(*parts: ast.expr) -> list[tuple[ast.AST, Template]]:
        return [(part, Template(source).code(part, *inner_operands(part))) for part in parts]

    template = Template(source)
    match node:
        case ast.If(test) | ast.While(test):
            return alone(test)
        case ast.comprehension(ifs=tests):
            return alone(*tests)
        case ast.ListComp(made) | ast.SetComp(made) | ast.GeneratorExp(made):
            return alone(made)
        case ast.DictComp(value=made) | ast.Lambda(body=made):
            return alone(made)
        case ast.For(target, items):
            template.words("for ").code(target).words(" in ").code(items)
            return [(node, template), (target, template)]
        case ast.FunctionDef(name, arguments):
            template.words(f"def {name}({', '.join(parameters(arguments))})")
            return [(node, template), (arguments, template)]
        case ast.Match(subject):
            template.words("match ").code(subject, *inner_operands(subject))
        case ast.match_case(pattern, guard):
            template.words("case ").code(pattern)
            if guard:
                template.words(" if ").code(guard, *inner_operands(guard))
        case ast.AugAssign(value=value):
            template.code(node, *operands(value))
        case ast.stmt():
            template.code(
                node, *inner_operands(getattr(node, "value", getattr(node, "test", None)))
            )
        case _:
            return []
    return [(node, template)]


def _outcome(node: ast.AST, parent: ast.AST | None, scope: Scope) -> Outcome:
    if isinstance(node, ast.Return):
        return lambda frame, value: display(frame[RETURNED])
    if isinstance(node, ast.Assert):
        return lambda frame, value: "True"
    if isinstance(node, ast.stmt) and not isinstance(node, ast.For | ast.Match):
        return _new_values(_changed(node), scope)
    if isinstance(node, ast.expr) and isinstance(parent, ast.For):
        return _new_values(_changed(node), scope)
    if isinstance(node, ast.expr) and isinstance(parent, ast.If | ast.While | ast.comprehension):
        return lambda frame, value: str(bool(value))
    return lambda frame, value: display(value)


def _changed(node: ast.AST) -> list[str]:
    """The variables that a statement or target is about."""
    match node:
        case ast.Name(name):
            return [name]
        case ast.Assign(parts) | ast.Delete(parts) | ast.Tuple(parts) | ast.List(parts):
            return [name for part in parts for name in _changed(part)]
        case (
            ast.AugAssign(inner) | ast.AnnAssign(inner) | ast.Subscript(inner) | ast.Starred(inner)
        ):
            return _changed(inner)
        case ast.Expr(ast.Call(ast.Attribute(inner))):
            return _changed(inner)
    return []


def _new_values(names: list[str], scope: Scope) -> Outcome:
    places = {name: place for name in names[:MAX_VARIABLES] if (place := scope.find(name))}

    def outcome(frame: Frame, value: Any) -> str:
        shown = []
        for name, (hops, slot) in places.items():
            home = frame
            for _ in range(hops):
                home = home[OUTER]
            if home[slot] is not UNSET:
                shown.append(f"{name} = {display(home[slot])}")
        return ", ".join(shown)

    return outcome
