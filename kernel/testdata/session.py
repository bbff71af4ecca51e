"""What jupyter_kernel_test leaves out, in one long-lived kernel."""

import signal
import socket
import struct
import unittest

import zmq
from jupyter_client.session import Session

from harness import PATIENCE, Client, Outcome, kernel

VIEW = "application/vnd.jupyter.widget-view+json"


class LongSession(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.k = cls.enterClassContext(kernel())
        cls.k.run("kept := 42")

    def tearDown(self):
        self.shows("kept", "42")

    def ok(self, code):
        outcome = self.k.run(code)
        self.assertEqual(outcome.reply["status"], "ok", outcome.failure)
        return outcome

    def shows(self, code, want):
        self.assertEqual(self.ok(code).shown, want)

    def connect(self, kind, channel):
        s = self.enterContext(zmq.Context.instance().socket(kind))
        s.linger, s.rcvhwm, s.rcvtimeo = 0, 1, PATIENCE * 1000
        s.connect(f"tcp://127.0.0.1:{getattr(self.k.manager, channel + '_port')}")
        return s

    def test_an_interrupt_aborts_the_queue(self):
        first, queued = (self.k.client.execute(code) for code in ['fmt.Println("go"); for {}', "kept = 0"])
        self.assertEqual(self.k.outcome(first, self.k.manager.interrupt_kernel).reply["status"], "error")
        self.assertEqual(self.k.outcome(queued).reply["status"], "aborted")

    def test_sigint_interrupts_too(self):
        self.k.manager.signal_kernel(signal.SIGINT)
        self.k.run("kept")  # which the signal may stop, if it comes late
        outcome = self.k.run('fmt.Println("go"); time.Sleep(time.Hour)', lambda: self.k.manager.signal_kernel(signal.SIGINT))
        self.assertIn("interrupt", outcome.failure.lower())

    def test_stdin(self):
        for code, prompt in [('display.Input(ctx, "name? ")', "name? "), ("var s string\nfmt.Scanln(&s)\ns", "")]:
            request = self.k.client.execute(code, allow_stdin=True)
            self.assertEqual(self.k.client.get_stdin_msg(timeout=PATIENCE)["content"], {"prompt": prompt, "password": False})
            self.k.client.input("Zoë")
            self.assertEqual(self.k.outcome(request).shown, "Zoë")

        request = self.k.client.execute('display.Password(ctx, "key? ")', allow_stdin=True)
        self.assertTrue(self.k.client.get_stdin_msg(timeout=PATIENCE)["content"]["password"])
        self.k.manager.interrupt_kernel()
        self.assertEqual(self.k.outcome(request).reply["status"], "error")
        self.assertIn("EOF", self.k.run('display.Input(ctx, "nobody? ")').failure)

    def test_wrong_and_replayed_signatures_run_nothing(self):
        shell, right = self.connect(zmq.DEALER, "shell"), Session(key=self.k.manager.session.key)
        self.ok("runs := 0")

        def request(session, code):
            return session.serialize(session.msg("execute_request", {"code": code}))

        once = request(right, "runs++")
        for frames in [once, once, request(Session(key=b"wrong"), "runs++"), request(Session(key=b""), "runs++"), request(right, "runs += 10")]:
            shell.send_multipart(frames)
        shell.recv_multipart(), shell.recv_multipart()
        self.shows("runs", "11")

    def test_an_oversized_frame_ends_only_its_connection(self):
        with socket.create_connection(("127.0.0.1", self.k.manager.shell_port), PATIENCE) as s:
            s.sendall(b"\xff" + bytes(8) + b"\x7f\x03\x00" + b"NULL".ljust(52, b"\0") + b"\x06" + struct.pack(">Q", 1 << 40))
            while s.recv(4096):
                pass

    def test_200000_lines(self):
        outcome = self.ok("for i := range 200_000 { fmt.Println(i) }")
        self.assertTrue(outcome.shown == "\n".join(map(str, range(200_000))), "lines were lost or out of order")
        self.assertLess(len(outcome.messages), 2000)

    def test_a_stalled_subscriber_holds_up_no_other(self):
        stalled = self.connect(zmq.SUB, "iopub")
        stalled.subscribe(b"")
        stalled.recv_multipart()  # the welcome
        self.assertEqual(len(self.ok('for range 100 { fmt.Print(strings.Repeat("x", 1<<20)) }').shown), 100 << 20)

    def test_a_client_reconnects_while_a_cell_runs(self):
        session = Session(key=self.k.manager.session.key)
        before = Client(self.k.manager, session=session)
        request = before.client.execute('fmt.Println("go"); select {}')
        next(m for m in before.published(request) if m["msg_type"] == "stream")
        before.client.stop_channels()

        after = self.k.manager.client(session=session)
        after.start_channels()
        self.addCleanup(after.stop_channels)
        self.assertEqual(after.get_iopub_msg(timeout=PATIENCE)["msg_type"], "iopub_welcome")
        after.kernel_info()
        self.k.manager.interrupt_kernel()
        self.assertEqual(after.get_shell_msg(timeout=PATIENCE)["parent_header"]["msg_id"], request)
        self.assertIn("error", [m["msg_type"] for m in self.k.published(request)])

    def test_plots_and_matrices_show_themselves(self):
        self.ok('import ("gonum.org/v1/plot"; "gonum.org/v1/gonum/mat")\np, m := plot.New(), mat.NewDense(300, 300, nil)')
        self.assertEqual(self.ok("p").of("execute_result")[0]["metadata"], {"image/png": {"width": 576, "height": 384}})
        self.assertIn("300×300 matrix", self.ok("m").of("execute_result")[0]["data"]["text/html"])

    def test_a_bar_is_drawn_and_taken_down(self):
        outcome = self.ok('bar := display.Progress(ctx, "work", 2)\nbar.Add(1)\ntime.Sleep(time.Second)\nbar.Done()')
        drawn = [m["content"]["data"]["text/plain"] for m in outcome.messages if m["msg_type"].endswith("display_data")]
        self.assertIn("work: 50%", "".join(drawn))
        self.assertEqual(drawn[-1], "")

    def test_a_slider_calls_its_function(self):
        outcome = self.ok(
            """display.Interact(ctx, func(n int) int {
                fmt.Println("go")
                for n == 9 {}
                return 12 / n
            }, display.Slider("n", 0, 9, 1, 2))"""
        )
        self.assertEqual([c["data"]["text/plain"] for c in outcome.of("display_data") if VIEW in c["data"]], ["n = 2", "6"])
        (slider,) = (c["comm_id"] for c in outcome.of("comm_open") if c["data"]["state"]["_model_name"] == "IntSliderModel")
        self.assertIn(slider, self.k.reply(self.k.client.comm_info())["comms"])

        def move(n):
            messages = []
            for m in self.k.published(self.k.send("comm_msg", {"comm_id": slider, "data": {"method": "update", "state": {"value": n}}})):
                messages.append(m)
                if n == 9 and m["msg_type"] == "stream":
                    self.k.manager.interrupt_kernel()
            return Outcome({}, messages)

        self.assertIn("divide by zero", move(0).failure)
        self.assertIn("interrupt", move(9).failure.lower())
        moved = move(4)
        self.assertEqual((moved.shown, moved.of("display_data")[0]["data"]), ("go", {"text/plain": "3"}))
