"""Each case of $TERMHOOD_CASES/kernel.txt, in a fresh kernel."""

import os
import pathlib
import re
import unittest

from harness import kernel


def parts(mark, text):
    """The (heading, body) pairs under lines that begin with mark."""
    pieces = re.split(rf"^{mark} (.*)\n?", text, flags=re.M)
    return list(zip(pieces[1::2], pieces[2::2]))


class Cases(unittest.TestCase):
    def test_cases(self):
        cases = parts("===", pathlib.Path(os.environ["TERMHOOD_CASES"], "kernel.txt").read_text())
        self.assertTrue(cases)
        for name, text in cases:
            with self.subTest(name), kernel() as k:
                self.follow(k, [(verb, body.strip()) for verb, body in parts("---", text)])

    def follow(self, k, steps):
        for (verb, body), (following, _) in zip(steps, steps[1:] + [("", "")]):
            if verb == "cell":
                outcome = k.run(body)
                self.assertEqual(outcome.reply["status"], "error" if following == "fails" else "ok", f"{body}\n{outcome.failure}")
            elif verb == "cell interrupted":
                outcome = k.run(body, on_go=k.manager.interrupt_kernel)
                self.assertIn("interrupt", outcome.failure.lower())
            elif verb == "shows":
                self.assertEqual(outcome.shown, body)
            elif verb == "fails":
                self.assertIn(body, outcome.failure)
            else:
                self.fail(f"unknown step {verb!r}")
