"""The shapes in which models write code, each turned into a program that leaves its answer in one name."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from textwrap import dedent, indent
from types import CodeType

VALUE = "__value__"
_FILE = "<code>"
_FENCED = re.compile(r"^[ \t]*```[ \t]*(\w*)[ \t]*\n(.*?)(?:```|\Z)", re.DOTALL | re.MULTILINE)
_INLINE = re.compile(r"(`+)(?:python\s)?(.*?)\1", re.DOTALL)
_FLAT_FUNCTION = re.compile(r"^def .*:[ \t]*(?:#.*)?\n(?=\n*\S)", re.MULTILINE)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class NoCodeError(SyntaxError):
    """Counted apart, since a model that wrote nothing has no trouble with syntax."""


def compile_snippet(code: str) -> CodeType:
    """The name then holds the answer, or a function of the table that gives it."""
    module = _parse(code.replace("\r\n", "\n").removeprefix("\ufeff"))
    if not module.body:
        raise NoCodeError("there is no code")
    if _returns(module):
        body, module = module.body, ast.parse(f"def {VALUE}(df): pass")
        assert isinstance(module.body[0], ast.FunctionDef)
        module.body[0].body = body
    elif entry := _entry_function(module):
        module.body += ast.parse(f"{VALUE} = {entry}").body
    else:
        _keep_last_value(module.body)
    return compile(ast.fix_missing_locations(module), _FILE, "exec", dont_inherit=True)


def _parse(code: str) -> ast.Module:
    """Code that parses as it stands is never altered."""
    with suppress(SyntaxError):
        return ast.parse(code, _FILE)
    code = _unfenced(code)
    for layout in _layouts(code):
        with suppress(SyntaxError):
            return ast.parse(layout, _FILE)
    return ast.parse(dedent(code), _FILE)


def _unfenced(code: str) -> str:
    blocks: list[tuple[str, str]] = _FENCED.findall(code)
    python = [text for language, text in blocks if language.lower().startswith("py")]
    if texts := python or [text for _, text in blocks if text.strip()]:
        return texts[0]
    if inline := _INLINE.fullmatch(code.strip()):
        return inline[2]
    # The prompt opened the fence, and the model closed it.
    return code.partition("```")[0]


def _layouts(code: str) -> Iterator[str]:
    yield dedent(code)
    # A function's body, saved with the white space around it trimmed.
    first, _, rest = code.strip().partition("\n")
    yield f"{first}\n{dedent(rest)}"
    yield f"if True:\n    {first}\n{rest}"
    # A function that lost its indentation. Where a block inside lost it too, its end cannot be known.
    if header := _FLAT_FUNCTION.search(code):
        yield code[: header.end()] + indent(code[header.end() :], "    ")


def _returns(node: ast.AST) -> bool:
    inside = (child for child in ast.iter_child_nodes(node) if not isinstance(child, (*_FUNCTIONS, ast.expr)))
    return isinstance(node, ast.Return) or any(map(_returns, inside))


def _entry_function(module: ast.Module) -> str | None:
    """A function that nothing calls is there to be called: the one named for answering, or the last."""
    used = {
        node.id
        for statement in module.body
        if not (isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test))
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and node.id != getattr(statement, "name", None)
    }
    unused = [it.name for it in module.body if isinstance(it, ast.FunctionDef) and it.name not in used]
    return max(reversed(unused), key=lambda name: name.startswith("answer"), default=None)


def _keep_last_value(body: list[ast.stmt]) -> None:
    def kept(value: ast.expr) -> ast.stmt:
        return ast.Assign([ast.Name(VALUE, ast.Store())], value)

    match body[-1]:
        case ast.Expr(ast.Call(ast.Name("print"), [*_, value])) if not isinstance(value, ast.Starred):
            body[-1] = kept(value)
        case ast.Expr(value):
            body[-1] = kept(value)
        case ast.Assign([ast.Name(name), *_]) | ast.AnnAssign(ast.Name(name)) | ast.AugAssign(ast.Name(name)):
            body.append(kept(ast.Name(name, ast.Load())))
        case ast.If(body=then, orelse=otherwise):
            for branch in filter(None, (then, otherwise)):
                _keep_last_value(branch)
