"""nbclient misses a reply that arrives while it sends a widget's output back."""

import asyncio
import time
import unittest
import unittest.mock

import nbclient
from nbclient.output_widget import OutputWidget
from nbformat.v4 import new_code_cell, new_notebook

from harness import PATIENCE

# The pauses make the cell end while the client is about to send.
CELL = """display.Interact(ctx, func(s string) string { fmt.Println("go"); return s }, display.TextBox("s", "soil"))
time.Sleep(500 * time.Millisecond)"""


class Echo(unittest.TestCase):
    def test_a_slow_client_gets_its_reply(self):
        send, echoed = OutputWidget.send, []

        def slowly(widget, data):
            time.sleep(0.4)
            echoed.append([output["output_type"] for output in data["state"]["outputs"]])
            send(widget, data)

        # A timeout of nbclient's own would wake it, and hide the hang.
        client = nbclient.NotebookClient(new_notebook(cells=[new_code_cell(CELL)]), kernel_name="termhood", timeout=None)
        with unittest.mock.patch.object(OutputWidget, "send", slowly):
            asyncio.run(asyncio.wait_for(client.async_execute(), PATIENCE))
        self.assertEqual(echoed, [["stream"], ["stream", "display_data"]])
