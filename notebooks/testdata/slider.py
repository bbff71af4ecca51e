"""Runs lesson 3 on GENIA up to its sliders, and prints how long they take to redraw."""

import json
import statistics
import sys
import time

import nbformat
from harness import Outcome, kernel


def timed(action):
    start = time.perf_counter()
    return action(), time.perf_counter() - start


def tables(outcome):
    return [c["data"]["text/html"] for c in outcome.of("display_data") if "text/html" in c["data"]]


with kernel() as k:
    for cell in nbformat.read(sys.argv[1], as_version=4).cells:
        if cell.cell_type == "code":
            outcome, _ = timed(lambda: k.run(cell.source.replace("realCorpora := false", "realCorpora := true")))
            assert outcome.reply["status"] == "ok", outcome.failure
            if "display.Slider" in cell.source:
                break
    # What a reader without sliders would do: edit a number, and run the cell again.
    outcome, compiled = timed(lambda: k.run(cell.source.replace("Top(10)", "Top(11)")))
    alpha = next(c["comm_id"] for c in outcome.of("comm_open") if c["data"]["state"].get("description") == "α")

    moves, shown = [], tables(outcome)
    for step in range(20):
        update = {"comm_id": alpha, "data": {"method": "update", "state": {"value": step / 20}}}
        outcome, seconds = timed(lambda: Outcome({}, list(k.published(k.send("comm_msg", update)))))
        assert tables(outcome) and tables(outcome) != shown, outcome.failure
        moves, shown = moves + [seconds], tables(outcome)

print(json.dumps({"median": statistics.median(moves), "slowest": max(moves), "compiled": compiled}))
