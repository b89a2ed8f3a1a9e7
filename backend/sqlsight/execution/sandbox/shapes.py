"""The shapes in which models write code, each turned into a program that leaves its answer in one name."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from textwrap import dedent, indent
from types import CodeType

from sqlsight.execution.replies import ANSWER, RETURN, unfenced_code, without_thinking
from sqlsight.execution.sandbox.demonstrations import asked_function, without_demonstration

VALUE = "__value__"
_FILE = "<code>"
_CODE_START = re.compile(r"^(?:def |import \w|from [\w.]+ import )", re.MULTILINE)
_AFTER_RETURN = re.compile(
    r"^(?!def |import |from \S+ import |[\s@#)\]}]|return\b|el(?:se|if)\b).", re.MULTILINE
)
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
    else:
        module.body = without_demonstration(module.body)
        if entry := _entry_function(module):
            module.body += ast.parse(f"{VALUE} = {entry}").body
        else:
            _keep_last_value(module.body)
    return compile(ast.fix_missing_locations(module), _FILE, "exec", dont_inherit=True)


def _parse(code: str) -> ast.Module:
    """The least is cut that leaves a program: a fence, then the prose after a function, then that before."""
    try:
        ast.parse(code, _FILE)
    except SyntaxError:
        code = unfenced_code(without_thinking(code))
    function = _up_to_end_of_function(code)
    texts = [code, function]
    if (start := _CODE_START.search(function)) and RETURN.search(function, start.end()):
        texts.append(function[start.start() :])
    # A model that goes on writing is cut off in the middle of a further function.
    whole = function.rpartition("\ndef ")[0]
    if RETURN.search(whole) and (ANSWER.search(whole) or whole[0].isspace()):
        texts.append(whole)
    for text in dict.fromkeys(texts):
        for layout in _layouts(text):
            with suppress(SyntaxError):
                return ast.parse(layout, _FILE)
    return ast.parse(dedent(code), _FILE)


def _up_to_end_of_function(code: str) -> str:
    # Helpers and constants may come before the one that answers.
    answer = ANSWER.search(code)
    returning = RETURN.search(code, answer.end() if answer else 0)
    after = returning and _AFTER_RETURN.search(code, returning.end())
    return code[: after.start()] if after else code


def _layouts(code: str) -> Iterator[str]:
    yield code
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
    if asked := asked_function(module.body):
        return asked.name
    body = [it for it in module.body if not (isinstance(it, ast.If) and "__name__" in ast.unparse(it.test))]
    used = {name for it in body for name in _names(it) if name != getattr(it, "name", None)}
    unused = [it.name for it in body if isinstance(it, ast.FunctionDef) and it.name not in used]
    outside = {name for it in body if not isinstance(it, _FUNCTIONS) for name in _names(it)}
    if outside & {"df", "answer", "result"} and not isinstance(body[-1], _FUNCTIONS):
        # The statements work the answer out, and left a helper unused.
        unused = [name for name in unused if name.startswith("answer")]
    return max(reversed(unused), key=lambda name: name.startswith("answer"), default=None)


def _names(statement: ast.stmt) -> Iterator[str]:
    return (node.id for node in ast.walk(statement) if isinstance(node, ast.Name))


def _keep_last_value(body: list[ast.stmt]) -> None:
    def kept(value: ast.expr) -> ast.stmt:
        return ast.Assign([ast.Name(VALUE, ast.Store())], value)

    match body[-1]:
        case ast.Expr(ast.Call(ast.Name("print"), [*_, value])) if not isinstance(value, ast.Starred):
            body[-1] = kept(value)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("answer" | "result" as name))) as value):
            # A call such as `answer.sort()` has no value of its own.
            body[-1:] = [kept(value), *ast.parse(f"if {VALUE} is None: {VALUE} = {name}").body]
        case ast.Expr(value):
            body[-1] = kept(value)
        case ast.Assign([ast.Name(name), *_]) | ast.AnnAssign(ast.Name(name)) | ast.AugAssign(ast.Name(name)):
            body.append(kept(ast.Name(name, ast.Load())))
        case ast.If(body=then, orelse=otherwise):
            for branch in filter(None, (then, otherwise)):
                _keep_last_value(branch)
