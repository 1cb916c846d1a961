"""The command on a real pty, with an emulator for its screen."""

import os
import sys

import pexpect
import pyte


class Terminal:
    def __init__(self, *arguments, size=(80, 24), **environment):
        """The arguments are Python's."""
        self.screen, self.raw = pyte.Screen(*size), b""
        self.stream = pyte.ByteStream(self.screen)
        env = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment
        arguments = list(map(str, arguments))
        self.child = pexpect.spawn(sys.executable, arguments, env=env, dimensions=size[::-1])

    def read(self):
        data = self.child.read_nonblocking(1 << 16, timeout=30)
        self.raw += data
        self.stream.feed(data)

    def wait_for(self, text):
        while text not in "\n".join(self.screen.display):
            self.read()

    def send(self, data):
        os.write(self.child.child_fd, data)
