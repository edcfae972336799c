"""Runs the notebook named by the argument in its own folder, and prints it with its outputs."""

import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty

# Importing this validator of web addresses, which no notebook needs, takes longer than all the rest.
sys.modules["rfc3987_syntax"] = None

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError


async def collect_late_outputs(cell, cell_index, **_):
    """Deno's kernel may report a cell as finished before it has sent all of its outputs."""
    with suppress(Empty):
        while True:
            message = await client.kc.get_iopub_msg(timeout=0.03)
            if message["msg_type"] != "status":
                client.process_message(message, cell, cell_index)


path = Path(sys.argv[1])
notebook = nbformat.read(path, as_version=4)
client = NotebookClient(
    notebook,
    kernel_name="deno",
    on_cell_executed=collect_late_outputs,
    record_timing=False,
    coalesce_streams=True,
    shutdown_kernel="immediate",
    resources={"metadata": {"path": str(path.parent)}},
)
try:
    client.execute()
except CellExecutionError as error:
    sys.exit(str(error))
nbformat.write(notebook, sys.stdout)
