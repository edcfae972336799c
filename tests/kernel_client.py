"""
Takes batches of cells as JSON, and sends each batch to one kernel at once, as Run All does. Presses Stop when a cell
prints "stop me". Prints each cell's status and text, and the answer to Shift-Tab.
"""

import json
import sys

from jupyter_client.manager import start_new_kernel

manager, client = start_new_kernel(kernel_name="deno", startup_timeout=300)


def run_all(cells: list[str]) -> list[tuple[str, str]]:
    shown = {client.execute(code): "" for code in cells}
    busy, statuses = set(shown), {}
    while busy:
        message = client.get_iopub_msg(timeout=300)
        cell, content = message["parent_header"].get("msg_id"), message["content"]
        if content.get("execution_state") == "idle":
            busy.discard(cell)
        elif content.get("text") == "stop me\n":
            manager.interrupt_kernel()
        elif cell in shown:
            value = content.get("data", {}).get("text/plain", "")
            shown[cell] += content.get("text", "") + value + "\n".join(content.get("traceback", []))
    while not statuses.keys() >= shown.keys():
        reply = client.get_shell_msg(timeout=300)
        statuses[reply["parent_header"]["msg_id"]] = reply["content"]["status"]
    return [(statuses[cell], text) for cell, text in shown.items()]


try:
    results = [run_all(cells) for cells in json.loads(sys.argv[1])]
    print(json.dumps([results, client.inspect("await trainModel(", reply=True)["content"]["data"]["text/plain"]]))
finally:
    manager.shutdown_kernel()
