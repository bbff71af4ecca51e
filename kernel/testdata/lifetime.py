"""How a kernel starts and ends."""

import os
import pathlib
import signal
import subprocess
import sys
import tempfile
import unittest
import unittest.mock

from harness import PATIENCE, family, kernel, survivors

BUSY = 'exec.Command("sleep", "1000").Start()\nfmt.Println("go")\nfor {}'

PARENT = f"""
import harness
with harness.kernel() as k:
    k.run({BUSY!r}, on_go=lambda: print(k.manager.provisioner.pid, flush=True))
"""


class Lifetime(unittest.TestCase):
    def setUp(self):
        self.temporary = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env = dict(os.environ, TMPDIR=str(self.temporary))

    def assert_nothing_is_left(self, pids):
        self.assertGreaterEqual(len(pids), 3)  # the kernel, the worker and the cell's own child
        self.assertEqual(survivors(pids), [])
        # A killed client cannot remove the connection file that it wrote.
        self.assertEqual([p.name for p in self.temporary.iterdir() if p.suffix != ".json"], [])

    def end_a_busy_kernel(self, end):
        with kernel(env=self.env) as k:
            next(m for m in k.published(k.client.execute(BUSY)) if m["msg_type"] == "stream")
            process = k.manager.provisioner.process
            pids = family(process.pid)
            end(k, process)
            code = process.wait(PATIENCE)
            self.assert_nothing_is_left(pids)
            return code

    def test_shutdown(self):
        self.assertEqual(self.end_a_busy_kernel(lambda k, _: k.client.shutdown()), 0)

    def test_sigterm(self):
        self.assertEqual(self.end_a_busy_kernel(lambda _, process: process.terminate()), 0)

    def test_sigkill(self):
        self.assertEqual(self.end_a_busy_kernel(lambda _, process: process.kill()), -signal.SIGKILL)

    def test_the_parents_death(self):
        with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE, env=self.env) as parent:
            pids = family(int(parent.stdout.readline()))
            parent.kill()
            self.assert_nothing_is_left(pids)

    def test_a_restart_over_ipc_starts_afresh(self):
        with kernel(transport="ipc", ip=str(self.temporary / "k")) as k:
            k.run("old := 1")
            k.manager.restart_kernel(now=True)
            k.client.wait_for_ready(timeout=PATIENCE)
            outcome = k.run("old")
            self.assertIn("undefined: old", outcome.failure)
            self.assertEqual(outcome.reply["execution_count"], 1)

    def test_widgets_end_with_the_worker(self):
        with kernel() as k:
            self.assertTrue(k.run('display.Interact(ctx, strings.ToUpper, display.TextBox("s", "a"))').of("comm_open"))
            k.run("syscall.Kill(os.Getpid(), syscall.SIGKILL)\nselect {}")
            self.assertEqual(k.reply(k.client.comm_info())["comms"], {})

    def test_go_is_found_when_jupyter_lacks_it(self):
        path = [d for d in os.environ["PATH"].split(os.pathsep) if not os.path.exists(os.path.join(d, "go")) or d == "/usr/bin"]
        with kernel(env=dict(self.env, PATH=os.pathsep.join(path))) as k:
            self.assertEqual(k.run("1 + 1").shown, "2")

    def test_no_c_compiler(self):
        with kernel(env=dict(self.env, CC="no-such-cc")) as k:
            self.assertIn("C compiler", k.run("1 + 1").failure)

    def test_no_go(self):
        bare = dict(self.env, PATH=str(self.temporary))
        subprocess.run([os.environ["TERMHOOD_PROGRAM"], "install", "--prefix", self.temporary], env=bare, check=True, capture_output=True)
        self.enterContext(unittest.mock.patch.dict(os.environ, JUPYTER_PATH=str(self.temporary / "share/jupyter")))
        with kernel(env=bare) as k:
            self.assertIn("Go", k.run("1 + 1").failure)
            self.assertEqual(k.reply(k.client.complete("fmt.P"))["status"], "ok")
