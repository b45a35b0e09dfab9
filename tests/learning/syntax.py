"""What a card's code uses, in the words of each unit's ``teaches``."""

import ast

from cobblekey.learning.course.units import units

SIGNS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Mod: "%",
    ast.And: "and",
    ast.Or: "or",
    ast.Not: "not",
    ast.Return: "return",
    ast.AugAssign: "+=",
    ast.While: "while",
    ast.Slice: "[:]",
    ast.Subscript: "[]",
    ast.Dict: "{}",
    ast.FunctionDef: "own function",
    ast.Match: "match",
    ast.match_case: "case",
    ast.MatchOr: "|",
    ast.MatchSequence: ",",
}
# These add nothing to what their parts use.
PLAIN = (
    *(ast.Module, ast.Expr, ast.Compare, ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Name),
    *(ast.Load, ast.Store, ast.arguments, ast.arg, ast.MatchValue),
)


def used_by(code):
    """Syntax that is not listed here goes by its class's name, which no unit teaches."""
    tree = ast.parse(code)
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    return {word for node in ast.walk(tree) for word in _words(node, own)}


def taught_by(unit):
    """All that has been taught by the end of a unit."""
    return {
        word for each in units().values() if each.number <= unit.number for word in each.teaches
    }


def _words(node, own_functions):
    match node:
        case ast.Constant(bool(value)):
            return [str(value)]
        case ast.Constant(int() | str()) | ast.Attribute(attr="value" | "colour"):
            return []
        case ast.Name("cards"):
            return ["cards"]
        case ast.Call(ast.Name(name)):
            return [] if name in own_functions else [name]
        case ast.Assign([ast.Tuple()]):
            return ["a, b ="]
        case ast.Assign([ast.Name()]):
            return ["="]
        case ast.Tuple():
            return [","]
        case ast.If(orelse=[]):
            return ["if"]
        case ast.If(orelse=[ast.If()]):
            return ["if", "elif"]
        case ast.If():
            return ["if", "else"]
        case ast.For(orelse=[]):
            returns = any(isinstance(inner, ast.Return) for inner in ast.walk(node))
            return ["for", "in", *["return in a loop"] * returns]
        case ast.MatchAs(pattern=None, name=None):
            return ["_"]
    if isinstance(node, PLAIN):
        return []
    return [SIGNS.get(type(node), type(node).__name__)]
