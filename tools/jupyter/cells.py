"""What Deno's kernel leaves unsaid about a cell: its syntax error, its missing imports, a name's documentation."""

import json
import os
import re
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

ENTRIES = Path(__file__).parents[1] / "reference" / "entries.ts"

# The message of one of these says all that a reader can act on.
PLAIN_ERRORS = {"LexnormError", "InputError", "ImportError"}

# Comments and strings are matched too, only so that an import inside one is passed over.
IMPORT = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|`(?:\\.|[^\\`])*`|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'
    |(?<![\w$.])import\b(?!\s+type\s+(?!from\b))\s*
     (?P<default>[\w$]+)?\s*,?\s*
     (?:\{(?P<names>[^{}]*)\}|\*\s*as\s+[\w$]+)?\s*
     \bfrom\s*(?P<module>"[^"\n]*"|'[^'\n]*')(?!\s*with\b)""",
    re.VERBOSE,
)


def with_import_checks(code: str) -> str:
    """The cell with a call to `checkImport`, of start.ts, before each import of names."""

    def checked(match: re.Match[str]) -> str:
        if not match["module"]:
            return match[0]
        listed = re.sub(r"//.*|/\*[\s\S]*?\*/", "", match["names"] or "")
        entries = [words for entry in listed.split(",") if (words := entry.split())]
        # `a` and `a as b` import a value; `type A` and `type A as B` have an even number of words.
        names = [words[0].strip("\"'") for words in entries if len(words) % 2]
        if match["default"]:
            names.append("default")
        arguments = f"await import({match['module']}), {match['module']}, {json.dumps(names)}"
        return f'await globalThis[Symbol.for("lexnorm.checkImport")]({arguments}); {match[0]}'

    return IMPORT.sub(checked, code)


def run_deno(deno: str, *args: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    env = {**os.environ, "NO_COLOR": "1"}
    return subprocess.run([deno, *args], input=stdin, capture_output=True, encoding="utf-8", env=env)


def lint(deno: str, code: str, rules: str) -> tuple[str, int, int] | None:
    """The message, line and column of the first fault that Deno's linter finds. It has the kernel's own parser."""
    report = run_deno(deno, "lint", "--no-config", "--rules-tags=", f"--rules-include={rules}", "-", stdin=code)
    found = re.search(r"(?:SyntaxError|error\[[\w-]+\]): (.*)[\s\S]*?\.mts:(\d+):(\d+)", report.stderr)
    return found and (found[1], int(found[2]), int(found[3]))


def syntax_error(code: str, message: str, row: int, column: int) -> dict[str, Any]:
    value = f"{message} (line {row}, column {column})"
    # Deno counts a tab as two columns.
    margin, line = f"{row} | ", [*code.split("\n"), ""][row - 1].replace("\t", "  ")
    traceback = [f"SyntaxError: {value}", margin + line, " " * (len(margin) + column - 1) + "^"]
    return {"ename": "SyntaxError", "evalue": value, "traceback": traceback}


def explained(deno: str, code: str, error: dict[str, Any]) -> dict[str, Any]:
    """The error that Deno gave for a cell, as the reader should see it."""
    name, value, traceback = error["ename"], error["evalue"], error["traceback"]
    # This is all that Deno says of a cell that it can't parse. The linter must be given some rule.
    if value == "Execution failed" and not traceback and (fault := lint(deno, code, "no-octal")):
        return syntax_error(code, *fault)
    # With no stack, it is V8 that has refused the cell. It says why, but not where.
    if name == "SyntaxError" and len(traceback) == 1:
        if "import.meta" in value:
            before = code.partition("import.meta")[0].replace("\t", "  ").split("\n")
            return syntax_error(code, value, len(before), len(before[-1]) + 1)
        if fault := lint(deno, code, "no-invalid-regexp" if "regular expression" in value else "no-redeclare"):
            return syntax_error(code, value, *fault[1:])
    if name == "Stopped":
        traceback = [value]
    elif name in PLAIN_ERRORS or not any(traceback):
        traceback = [f"{name}: {value}"]
    return {"ename": name, "evalue": value, "traceback": traceback}


def name_at(code: str, cursor: int) -> str:
    """The name under the cursor, or else that of the function whose bracket has just been opened."""
    before = re.search(r"([\w$]*)(\(\s*)?\Z", code[:cursor].rsplit("\n", 1)[-1])
    return before[1] if before[2] else before[1] + re.match(r"[\w$]*", code[cursor:])[0]


@cache
def documentation(deno: str) -> dict[str, str]:
    """What the library's reference says of each of its exports."""
    entries = json.loads(run_deno(deno, "run", "--allow-all", str(ENTRIES)).stdout or "[]")
    return {entry["name"]: f"{entry['declaration']}\n\n{entry['documentation']}" for entry in entries}
