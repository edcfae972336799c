"""The relay's two ends: Jupyter, for which it listens as a kernel does, and Deno's kernel, which it starts."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.connect import write_connection_file
from jupyter_client.session import Session

Message = dict[str, Any]


class End:
    """The sockets of a connection file, by their names there."""

    def __init__(self, connection: dict[str, Any], kinds: dict[str, int], listen: bool) -> None:
        self.session = Session(key=connection["key"].encode())
        self.sockets = {name: zmq.Context.instance().socket(kind) for name, kind in kinds.items()}
        for name, socket in self.sockets.items():
            # With no limit on its queues, a socket drops no output.
            socket.hwm, socket.linger, socket.reconnect_ivl = 0, 1000 if listen else 0, 20
            address = f"tcp://{connection['ip']}:{connection[f'{name}_port']}"
            (socket.bind if listen else socket.connect)(address)

    def receive(self, channel: str) -> Message | None:
        """The next message, with where it came from. None if it is damaged, or not signed with the kernel's key."""
        try:
            address, message = self.session.recv(self.sockets[channel])
        except (ValueError, TypeError):
            return None
        return message and {**message, "address": address, "channel": channel}

    def send(self, channel: str, message: Message, address: list[bytes] | None = None) -> None:
        self.session.send(self.sockets[channel], message, ident=address)


class Jupyter(End):
    def __init__(self, connection_file: str) -> None:
        kinds = {**dict.fromkeys(["shell", "control", "stdin", "hb"], zmq.ROUTER), "iopub": zmq.PUB}
        super().__init__(json.loads(Path(connection_file).read_text()), kinds, listen=True)

    def publish(self, kind: str, content: dict[str, Any], request: Message) -> None:
        self.send("iopub", self.session.msg(kind, content, request["header"]))

    def reply(self, request: Message, content: dict[str, Any]) -> None:
        kind = request["msg_type"].replace("_request", "_reply")
        message = self.session.msg(kind, {"status": "ok", **content}, request["header"])
        self.send(request["channel"], message, request["address"])


class Deno(End):
    def __init__(self, program: str, key: bytes) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path, connection = write_connection_file(str(Path(folder, "kernel.json")), ip="127.0.0.1", key=key)
            self.process = subprocess.Popen([program, "jupyter", "--quiet", "--kernel", "--conn", path])
            super().__init__(connection, {"shell": zmq.DEALER, "stdin": zmq.DEALER, "iopub": zmq.SUB}, listen=False)
            self.sockets["iopub"].subscribe(b"")
            # Outputs are lost until the subscription has reached Deno, so ask until something is heard.
            while self.is_alive() and not self.sockets["iopub"].poll(100):
                self.send("shell", self.session.msg("kernel_info_request"))

    def is_alive(self) -> bool:
        return self.process.poll() is None
