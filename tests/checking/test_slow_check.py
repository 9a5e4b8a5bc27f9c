"""A check of a slow answer speaks early, and its verdict then takes the place of those words."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[2] / "assignments" / "02_naive"
SLOW = """
import time
from dendrolab import check

def pairs_compared(n):
    time.sleep(0.1)
    return (n**3 - n) // 6

check("pairs_compared")
"""


class Listening(NotebookClient):
    def process_message(self, message, cell, index):
        self.shown += [message["content"]["data"]] if "data" in message["content"] else []
        return super().process_message(message, cell, index)


@pytest.mark.slow
def test_a_slow_answer_gets_a_first_word_and_then_every_example():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SLOW)])
    client = Listening(notebook, resources={"metadata": {"path": FOLDER}})
    client.shown = []
    (output,) = client.execute().cells[0].outputs
    assert client.shown[0]["text/plain"].startswith("… pairs_compared: right on the first")
    assert output.data["text/plain"] == "✓ pairs_compared: right on all 10 examples"
