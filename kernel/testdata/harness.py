"""A termhood kernel under the real jupyter_client. jupyter_test.go installs it and runs these tests."""

import contextlib
import dataclasses
import os
import subprocess
import time

from jupyter_client.manager import KernelManager

# Only turns a hang into a failure.
PATIENCE = 180


@dataclasses.dataclass
class Outcome:
    reply: dict
    messages: list

    def of(self, kind):
        return [m["content"] for m in self.messages if m["msg_type"] == kind]

    @property
    def shown(self):
        """The streams, then the result's text."""
        texts = [c["text"] for c in self.of("stream")] + [c["data"]["text/plain"] for c in self.of("execute_result")]
        return "".join(texts).strip()

    @property
    def failure(self):
        return "\n".join(line for c in self.of("error") for line in c["traceback"])


class Client:
    def __init__(self, manager, **options):
        self.manager = manager
        self.client = manager.client(**options)
        self.client.start_channels()
        self.client.wait_for_ready(timeout=PATIENCE)

    def published(self, request):
        """Yields a request's messages, up to its idle."""
        while True:
            m = self.client.get_iopub_msg(timeout=PATIENCE)
            if m["parent_header"].get("msg_id") == request:
                if m["content"].get("execution_state") == "idle":
                    return
                yield m

    def reply(self, request):
        while True:
            m = self.client.get_shell_msg(timeout=PATIENCE)
            if m["parent_header"]["msg_id"] == request:
                return m["content"]

    def outcome(self, request, on_go=None):
        """Waits for a request to end. on_go is called once it has printed "go"."""
        messages = []
        for m in self.published(request):
            messages.append(m)
            if on_go and m["msg_type"] == "stream" and "go" in m["content"]["text"]:
                on_go()
                on_go = None
        return Outcome(self.reply(request), messages)

    def run(self, code, on_go=None):
        return self.outcome(self.client.execute(code, allow_stdin=False), on_go)

    def send(self, kind, content):
        m = self.client.session.msg(kind, content)
        self.client.shell_channel.send(m)
        return m["header"]["msg_id"]


@contextlib.contextmanager
def kernel(env=os.environ, **options):
    manager = KernelManager(kernel_name="termhood", **options)
    manager.start_kernel(env=dict(env))
    try:
        k = Client(manager)
        try:
            yield k
        finally:
            k.client.stop_channels()
    finally:
        if manager.has_kernel:
            manager.shutdown_kernel()


def family(pid):
    """A process and all its descendants."""
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout.split()
    return [pid] + [p for child in children for p in family(int(child))]


def survivors(pids):
    """Those of the processes that do not end."""
    deadline = time.monotonic() + 20
    while True:
        listing = subprocess.run(["ps", "-o", "stat=,args=", "-p", ",".join(map(str, pids))], capture_output=True, text=True)
        alive = [line for line in listing.stdout.splitlines() if not line.startswith("Z")]
        if not alive or time.monotonic() > deadline:
            return alive
        time.sleep(0.05)
