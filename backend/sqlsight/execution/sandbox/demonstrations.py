"""Takes off the statements with which a model shows its function at work, often on a table it made up."""

import ast
from collections.abc import Iterable, Iterator

_DECLARATIONS = (ast.ClassDef, ast.Import, ast.ImportFrom)


def without_demonstration(body: list[ast.stmt]) -> list[ast.stmt]:
    functions = [it for it in body if isinstance(it, ast.FunctionDef) and it.args.args]
    script = [it for it in body if it not in functions and not isinstance(it, _DECLARATIONS)]
    if not functions:
        return body
    if _makes_up_a_table(script) and not any("df" in _from_outside(it) for it in functions):
        return _without_unneeded(body, script)
    if asked := asked_function(body):
        return _without_unneeded(body, [it for it in script if it.lineno > asked.lineno])
    return body


def asked_function(body: list[ast.stmt]) -> ast.FunctionDef | None:
    """The `answer(df)` that code prompts ask for."""
    for statement in body:
        match statement:
            case ast.FunctionDef("answer", ast.arguments(args=[ast.arg("df")])):
                return statement
    return None


def _makes_up_a_table(script: list[ast.stmt]) -> bool:
    """It builds or loads one, and never reads the `df` that it was given."""
    nodes = list(_nodes(script))
    replacements = [
        it.lineno
        for it in nodes
        if isinstance(it, ast.Assign) and "df" in _bound(it) and "df" not in _read(it)
    ]
    reads = [it.lineno for it in nodes if isinstance(it, ast.Name) and "df" in _read(it)]
    if reads and not (replacements and min(replacements) <= min(reads)):
        return False
    return any(
        isinstance(it, ast.Attribute) and (it.attr == "DataFrame" or it.attr.startswith("read_"))
        for it in nodes
    )


def _without_unneeded(body: list[ast.stmt], script: list[ast.stmt]) -> list[ast.stmt]:
    """The constants and helpers that the rest of the code reads stay, wherever they are set."""
    kept = [it for it in body if it not in script]
    for statement in kept:
        needed = _from_outside(statement) - {"df"}
        # The list grows as it is read, since these may need others in turn.
        kept += [it for it in script if it not in kept and not needed.isdisjoint(_bound(it))]
    return [it for it in body if it in kept]


def _from_outside(statement: ast.stmt) -> set[str]:
    own = _bound(*ast.iter_child_nodes(statement)) if isinstance(statement, ast.FunctionDef) else set()
    return _read(statement) - own


def _nodes(roots: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (node for root in roots for node in ast.walk(root))


def _read(root: ast.AST) -> set[str]:
    return {it.id for it in ast.walk(root) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)}


def _bound(*roots: ast.AST) -> set[str]:
    """A function binds its own name only."""
    names = {it.name for it in roots if isinstance(it, ast.FunctionDef)}
    for node in _nodes(it for it in roots if not isinstance(it, ast.FunctionDef)):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
    return names
