"""A real terminal, read the way a person sees it."""

import os
import time

import pytest

from tests.support.project import RULEDOUT

if os.name != "nt":
    import pexpect
    import pyte

_PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, project, *arguments, columns=80, rows=100, env=None, program=RULEDOUT):
        if os.name == "nt":
            pytest.skip("needs a pseudo-terminal")
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self._child = pexpect.spawn(
            str(program),
            list(arguments),
            cwd=project.root,
            env={**project.env, "TERM": "xterm-256color", **(env or {})},
            dimensions=(rows, columns),
        )

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def sees(self, words, times=1):
        self._until(lambda: self.text.count(words) >= times, f"`{words}`")

    def press(self, key):
        """Keys typed before the program asks for one are dropped, as they should be, so wait for that."""
        self._until(lambda: not self._child.getecho(), "a question")
        before = self.text
        self._child.send(key)
        self._until(lambda: self.text != before, f"an answer to {key!r}")

    def type(self, text):
        self._child.send(text)

    def kill(self):
        self._child.close(force=True)

    def all_that_it_writes(self):
        """Wait for the end, and return the bytes as they were sent, with those that were later erased."""
        written = self._child.read()
        self._child.close()
        return written

    def ends(self):
        self._stream.feed(self.all_that_it_writes())
        assert "Traceback" not in self.text, self.text
        return self._child.exitstatus

    def _until(self, holds, what):
        give_up_at = time.monotonic() + _PATIENCE_SECONDS
        while not holds():
            assert time.monotonic() < give_up_at, f"waited for {what}:\n{self.text}"
            try:
                self._stream.feed(self._child.read_nonblocking(65536, timeout=0.05))
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                raise AssertionError(f"ended before {what}:\n{self.text}") from None
