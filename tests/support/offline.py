"""Run a command where only loopback can be reached: `python -m tests.support.offline pytest -m hosts`."""

import shutil
import socket
import struct
import subprocess
import sys
import sysconfig

_UNSHARE = ["unshare", "--user", "--map-root-user", "--net"]
_INSIDE = "--inside"
_SET_INTERFACE_FLAGS, _UP = 0x8914, 0x1


def main(arguments):
    if arguments[0] == _INSIDE:
        _raise_loopback()
        return _run(arguments[1:])
    inside = [*_UNSHARE, sys.executable, "-m", __spec__.name, _INSIDE]
    trial = [*inside, sys.executable, "-c", ""]
    if shutil.which("unshare") and subprocess.run(trial, capture_output=True, check=False).returncode == 0:
        return _run([*inside, *arguments])
    print("No network namespace can be made here, so the network stays in reach.", file=sys.stderr)
    return _run(arguments)


def _raise_loopback():
    import fcntl

    with socket.socket() as handle:
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))


def _run(command):
    program = shutil.which(command[0], path=sysconfig.get_path("scripts")) or command[0]
    return subprocess.call([program, *command[1:]])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
