"""
`relay.py DENO CONNECTION_FILE`: the kernel that Jupyter starts. It starts Deno's own kernel and passes messages
between the two, so that a cell tells the truth in any front end. docs/notebooks.md lists what it changes.
"""

import json
import math
import os
import signal
import sys
import time
from collections import deque
from pathlib import Path
from typing import Any

import zmq
from cells import documentation, explained, name_at, with_import_checks
from sockets import Deno, Jupyter, Message

START = f"await import({json.dumps(Path(__file__).with_name('start.ts').as_uri())})"
FOR_DENO = {"kernel_info_request", "complete_request", "is_complete_request", "history_request", "comm_info_request"}

POLL_SECONDS = 0.2
# "Run All" sends every cell at once, but the first may fail before the last has arrived.
STRAGGLER_SECONDS = 0.3
# A very large output can break Deno's stream of outputs, and its word that the cell is over is then lost.
LOST_IDLE_SECONDS = 5
UNHEEDED_STOP_SECONDS = 15
UNHEEDED_STOP = "Still stopping. If this is a loop or a wait of your own, only Kernel → Restart ends it.\n"
STOPPED_LATE = "Stopped, but only once this cell had finished."
DIED = "The kernel has died, and its variables are lost. Running out of memory is the usual cause."


def failure(name: str, value: str) -> dict[str, Any]:
    return {"status": "error", "ename": name, "evalue": value, "traceback": [value]}


class Relay:
    def __init__(self, program: str, jupyter: Jupyter, deno: Deno) -> None:
        self.program, self.jupyter, self.deno = program, jupyter, deno
        self.parent = os.getppid()
        self.info: dict[str, Any] = {}
        self.waiting: deque[Message] = deque()
        self.running: Message | None = None
        self.stopped_at: float | None = None
        self.signalled_at = 0.0
        self.poller = zmq.Poller()
        for socket in (*jupyter.sockets.values(), *deno.sockets.values()):
            self.poller.register(socket, zmq.POLLIN)

    def serve(self) -> None:
        signal.signal(signal.SIGINT, self.on_stop)
        self.info = self.ask_deno(self.deno.session.msg("kernel_info_request"))
        started = self.ask_deno(self.deno.session.msg("execute_request", {"code": START, "silent": True}))
        if started["status"] != "ok":
            sys.exit(f"The kernel could not start: {started['evalue']}")
        while True:
            while self.waiting:
                self.answer(self.waiting.popleft())
            for message in self.poll():
                self.pass_on(message)

    def on_stop(self, *_: object) -> None:
        """Jupyter's Stop sends SIGINT to this process and to Deno alike."""
        self.stopped_at = self.stopped_at or time.monotonic()

    def poll(self) -> list[Message]:
        """Waits a moment, takes in what Jupyter sends, and gives what Deno sends. Exits if either has gone."""
        ready = dict(self.poller.poll(POLL_SECONDS * 1000))
        if os.getppid() != self.parent:
            sys.exit()
        if not ready and not self.deno.is_alive():
            if self.running:
                self.jupyter.publish("error", failure("KernelDied", DIED), self.running)
            sys.exit(1)
        for channel, socket in self.jupyter.sockets.items():
            if socket in ready and channel == "hb":
                socket.send_multipart(socket.recv_multipart())
            elif socket in ready:
                self.take(channel)
        said = [self.deno.receive(channel) for channel, socket in self.deno.sockets.items() if socket in ready]
        return [message for message in said if message]

    def take(self, channel: str) -> None:
        """Answers at once what must not wait for the running cell, and queues the rest."""
        if not (request := self.jupyter.receive(channel)):
            return
        kind, content = request["msg_type"], request["content"]
        if kind == "input_reply":
            self.deno.send("stdin", request)
        elif kind == "shutdown_request":
            self.finish(request, content)
            sys.exit()
        elif kind == "interrupt_request":
            self.on_stop()
            self.finish(request, {})
        elif kind == "kernel_info_request" and channel == "control" and self.info:
            self.finish(request, self.info)
        else:
            self.waiting.append(request)

    def set_state(self, state: str, request: Message) -> None:
        self.jupyter.publish("status", {"execution_state": state}, request)

    def finish(self, request: Message, content: dict[str, Any]) -> None:
        self.jupyter.reply(request, content)
        self.set_state("idle", request)
        if self.running:
            self.set_state("busy", self.running)

    def pass_on(self, message: Message) -> None:
        """Gives Jupyter one of Deno's outputs or questions. The relay says for itself when it is busy."""
        if message["channel"] == "stdin" and self.running:
            self.jupyter.send("stdin", message, self.running["address"])
        elif message["channel"] == "iopub" and message["msg_type"] not in {"status", "execute_input"}:
            self.jupyter.send("iopub", message)

    def answer(self, request: Message) -> None:
        kind, content = request["msg_type"], request["content"]
        self.set_state("busy", request)
        if kind == "execute_request":
            self.execute(request)
        elif kind == "inspect_request":
            text = documentation(self.program).get(name_at(content["code"], content["cursor_pos"]))
            self.finish(request, {"found": bool(text), "data": {"text/plain": text} if text else {}, "metadata": {}})
        elif kind in FOR_DENO:
            self.finish(request, self.ask_deno(request))
        else:
            if kind == "comm_open":
                self.jupyter.publish("comm_close", {"comm_id": content["comm_id"], "data": {}}, request)
            self.set_state("idle", request)

    def ask_deno(self, request: Message) -> dict[str, Any]:
        """Deno's reply to a request. Outputs are passed on meanwhile, but for an error, which joins the reply."""
        self.deno.send("shell", request)
        reply, error, idle, deadline = {}, {}, False, math.inf
        while not (reply and idle) and time.monotonic() < deadline:
            for message in self.poll():
                kind, content = message["msg_type"], message["content"]
                if message["parent_header"].get("msg_id") != request["msg_id"]:
                    self.pass_on(message)
                elif message["channel"] == "shell":
                    reply, deadline = content, time.monotonic() + LOST_IDLE_SECONDS
                elif kind == "status":
                    idle = content["execution_state"] == "idle"
                elif kind == "error":
                    # Deno replies "ok" if what fails is the showing of the cell's value.
                    error = {**content, "status": "error"}
                elif kind == "execute_input" and self.running:
                    self.jupyter.publish(kind, {**content, "code": self.running["content"]["code"]}, request)
                else:
                    self.pass_on(message)
            if self.stopped_at and self.running and not reply:
                self.insist_on_stop(self.stopped_at, self.running)
        return reply | error

    def insist_on_stop(self, stopped_at: float, cell: Message) -> None:
        """A cell that was between two of the library's calls has missed the signal, so it is sent again."""
        now = time.monotonic()
        if now - self.signalled_at >= POLL_SECONDS:
            self.deno.process.send_signal(signal.SIGINT)
            if self.signalled_at < stopped_at + UNHEEDED_STOP_SECONDS <= now:
                self.jupyter.publish("stream", {"name": "stderr", "text": UNHEEDED_STOP}, cell)
            self.signalled_at = now

    def execute(self, request: Message) -> None:
        asked = request["content"]
        self.running, self.stopped_at = request, None
        reply = self.ask_deno({**request, "content": {**asked, "code": with_import_checks(asked["code"])}})
        if self.stopped_at and reply["status"] == "ok":
            reply |= failure("Stopped", STOPPED_LATE)
        if reply["status"] == "error":
            error = explained(self.program, asked["code"], reply)
            reply |= error
            self.jupyter.publish("error", error, request)
            if self.stopped_at or asked.get("stop_on_error", True):
                self.abort_waiting_cells()
        self.running = None
        self.finish(request, reply)

    def abort_waiting_cells(self) -> None:
        while self.jupyter.sockets["shell"].poll(STRAGGLER_SECONDS * 1000):
            self.take("shell")
        for request in [request for request in self.waiting if request["msg_type"] == "execute_request"]:
            self.waiting.remove(request)
            self.finish(request, {"status": "aborted"})


if __name__ == "__main__":
    _, program, connection_file = sys.argv
    jupyter = Jupyter(connection_file)
    deno = Deno(program, jupyter.session.key)
    try:
        Relay(program, jupyter, deno).serve()
    finally:
        deno.process.kill()
        deno.process.wait()
        # This sends what is still queued for Jupyter.
        zmq.Context.instance().destroy()
