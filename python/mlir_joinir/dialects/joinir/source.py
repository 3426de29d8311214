"""The source of a Python function, and errors that point into it."""
from __future__ import annotations

import ast
import builtins
import inspect
import linecache
from collections.abc import Callable
from typing import Any

from ... import ir


class TranslationError(SyntaxError):
    """The function holds something that its language does not support.

    As a `SyntaxError` it has `filename` and `lineno`, and shows its line.
    """


class Source:
    """A function's syntax tree, with the lines and columns of its file."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if not inspect.isfunction(function):
            raise TypeError(f"expected a function, not {function!r}")
        self.function = function
        self.code = function.__code__
        where = (self.code.co_filename, self.code.co_firstlineno, 1, None)
        if self.code.co_name == "<lambda>":
            raise TranslationError("a lambda is not supported", where)
        try:
            # Given the function, this would look through its decorators.
            lines, first = inspect.getsourcelines(self.code)
        except OSError:
            raise TranslationError(
                f"the source of '{self.code.co_name}' is not in a file",
                where) from None
        # Dedenting would change the columns, and the strings that span lines.
        is_indented = lines[0][0] in " \t"
        tree = ast.parse("if 1:\n" * is_indented + "".join(lines))
        ast.increment_lineno(tree, first - 1 - is_indented)
        self.tree = next(
            node for node in ast.walk(tree)
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)))

    def is_local(self, name: str) -> bool:
        return name in self.code.co_varnames or name in self.code.co_cellvars

    def look_up(self, name: str) -> object:
        """What a name that is not local stands for now. Raises `KeyError`."""
        if name not in self.code.co_freevars:
            namespace = self.function.__globals__
            return (namespace if name in namespace else vars(builtins))[name]
        cells = self.function.__closure__ or ()
        try:
            return cells[self.code.co_freevars.index(name)].cell_contents
        except ValueError:
            raise KeyError(name) from None

    def locate(self, node: ast.AST) -> ir.Location:
        return ir.Location.file(self.code.co_filename, node.lineno,
                                node.col_offset + 1)

    def error(self, node: ast.AST, message: str) -> TranslationError:
        line = linecache.getline(self.code.co_filename, node.lineno)
        # The tree counts bytes, and an error counts characters.
        before = line.encode()[:node.col_offset].decode(errors="replace")
        return TranslationError(
            message,
            (self.code.co_filename, node.lineno, len(before) + 1, line))
