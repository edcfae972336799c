"""`language_server.py DENO`: `deno lsp`, with JupyterLab's messages put in the form that it takes."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from typing import IO, Any

Message = dict[str, Any]

SETTINGS = {
    "enable": True,
    # To the linter, a variable that is only there to be looked at later is a fault.
    "lint": False,
    # The project's other files are read when a notebook imports them, and not before.
    "documentPreloadLimit": 0,
    "suggest": {"imports": {"autoDiscover": False, "hosts": {}}},
    # JupyterLab would write the name and not its import.
    "typescript": {"suggest": {"autoImports": False}},
}

documents: dict[str, str] = {}
# The word that was being typed when each request for completions was made, by the request's id.
typed_words: dict[int | str, str] = {}


def word_before(text: str, position: dict[str, int]) -> str:
    line = "".join(text.split("\n")[position["line"] :][:1]).encode("utf-16-le", "surrogatepass")
    return re.search(r"[\w$]*\Z", line[: 2 * position["character"]].decode("utf-16-le", "ignore"))[0]


def to_deno(message: Message) -> Message | None:
    method, params = message.get("method"), message.get("params")
    if method == "initialize":
        params["initializationOptions"] = SETTINGS
        params["capabilities"].get("workspace", {}).pop("configuration", None)
    elif method == "workspace/didChangeConfiguration":
        return None
    elif method == "textDocument/didOpen":
        document = params["textDocument"]
        document["languageId"] = document["languageId"].removeprefix("x.")
        documents[document["uri"]] = document["text"]
    elif method == "textDocument/didChange":
        # JupyterLab always sends the whole text.
        documents[params["textDocument"]["uri"]] = params["contentChanges"][-1]["text"]
    elif method == "textDocument/completion":
        word = word_before(documents.get(params["textDocument"]["uri"], ""), params["position"])
        typed_words[message["id"]] = word
        if word:
            # JupyterLab calls any letter a trigger, and Deno has no answer for a trigger that it doesn't know.
            params["context"] = {"triggerKind": 1}
    return message


def to_lab(message: Message) -> Message:
    word = None if "method" in message else typed_words.pop(message.get("id"), None)
    if not isinstance(result := message.get("result"), dict):
        return message
    if word is not None:
        # Deno offers every name in scope, and JupyterLab would list them all, whatever had been typed.
        result["items"] = [item for item in result["items"] if item["label"].lower().startswith(word.lower())]
    elif "label" in result and isinstance(documentation := result.get("documentation"), dict):
        # JupyterLab shows the documentation beside a completion as plain text.
        documentation["value"] = re.sub(r"^```.*\n?", "", documentation["value"], flags=re.MULTILINE)
    return message


def messages(source: IO[bytes]) -> Iterator[Message]:
    length = 0
    while line := source.readline():
        if line.lower().startswith(b"content-length:"):
            length = int(line.split(b":")[1])
        elif not line.strip():
            yield json.loads(source.read(length))


def relay(source: IO[bytes], target: IO[bytes], change: Callable[[Message], Message | None]) -> None:
    """Passes messages on until either side closes, and then ends both."""
    try:
        for message in filter(None, map(change, messages(source))):
            body = json.dumps(message).encode()
            target.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            target.flush()
    finally:
        end()


def end(*_: object) -> None:
    server.kill()
    os._exit(0)


server = subprocess.Popen(
    [sys.argv[1], "lsp", "--quiet"],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
    # Its log would fill the terminal that the lab was started from.
    stderr=subprocess.DEVNULL,
    env={**os.environ, "DENO_NO_UPDATE_CHECK": "1"},
)
for kind in (signal.SIGTERM, signal.SIGINT):
    signal.signal(kind, end)
threading.Thread(target=relay, args=(server.stdout, sys.stdout.buffer, to_lab)).start()
relay(sys.stdin.buffer, server.stdin, to_deno)
