"""Runs one of a challenge's own programs on many inputs, in one process.

Each run has its own variables, built-ins and streams. Modules cannot be renewed, so the host exits
when the program reaches for a file or a module that could keep something, or changes a module.
`docs/wrappers.md` describes what the runner expects of it.
"""

from __future__ import annotations

import builtins
import json
import os
import sys

MYPY = False
if MYPY:
    from types import CodeType
    from typing import Any

HARMLESS_MODULES = """
    __future__ array ast bisect calendar cmath collections copy datetime fractions functools heapq
    itertools json math operator random re statistics string struct sys textwrap typing unicodedata
    zlib"""
SCRIPT = sys.argv[1]
STREAM_FORM: dict[str, Any] = {
    "encoding": sys.stdin.encoding,
    "errors": sys.stdin.errors,
    "newline": "\n",
    "closefd": False,
}

# Each module that the run has imported, with its attributes as the run found them.
imported: dict[Any, dict[str, Any]] = {}


def guarded_import(name: str, *others: Any, **named: Any) -> Any:
    if name not in HARMLESS_MODULES.split():
        os._exit(0)
    module = __import__(name, *others, **named)
    imported.setdefault(module, dict(vars(module)))
    return module


def guarded_open(file: Any, mode: str = "r", *others: Any, **named: Any) -> Any:
    if file not in (0, "/dev/stdin") or mode not in ("r", "rb") or others or "closefd" in named:
        os._exit(0)
    return open(0, mode, closefd=False, **named)


def provide_input(text: str) -> None:
    with open("golfcheck_input", "w+b") as file:
        os.remove(file.name)
        file.write(text.encode())
        file.seek(0)
        os.dup2(file.fileno(), 0)


def ends_well(code: CodeType, arguments: list[str]) -> bool:
    with open(0, **STREAM_FORM) as sys.stdin, open(1, "w", **STREAM_FORM) as sys.stdout:
        sys.argv = [SCRIPT, *arguments]
        own_builtins = dict(vars(builtins), __import__=guarded_import, open=guarded_open)
        scope = {"__name__": "__main__", "__file__": SCRIPT, "__builtins__": own_builtins}
        try:
            exec(code, scope)
        except SystemExit as request:
            return request.code in (None, 0)
        except Exception:
            return False
        finally:
            scope.clear()
    return True


def state_of_interpreter() -> tuple[object, ...]:
    return tuple(sys.path), sys.gettrace(), getattr(sys, "get_int_max_str_digits", int)()


def main() -> None:
    marker, _, *lines, _ = sys.stdin.buffer.read().split(b"\n")
    with open(SCRIPT, "rb") as file:
        code = compile(file.read(), SCRIPT, "exec")
    state, deepest = state_of_interpreter(), sys.getrecursionlimit()
    os.write(1, marker + b"R" + marker)
    for line in lines:
        text, *arguments = json.loads(line.partition(b" ")[2])
        provide_input(text)
        os.write(1, marker + (b"T" if ends_well(code, arguments) else b"F") + marker)
        if state != state_of_interpreter() or any(vars(it) != imported[it] for it in imported):
            break
        imported.clear()
        sys.setrecursionlimit(deepest)
        if "random" in sys.modules:
            sys.modules["random"].seed()
    os._exit(0)


main()
