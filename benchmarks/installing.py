"""Install what is to be timed, the same way for ruledout and for its peers."""

import subprocess
import sys


def install_into(venv, *requirements):
    """Use uv, with compiled bytecode. Without pip there is no start-up hook to slow the bare python."""
    subprocess.run([sys.executable, "-m", "venv", "--clear", "--without-pip", venv], check=True)
    uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--compile-bytecode", "--no-cache"]
    subprocess.run([*uv, "--python", venv / "bin/python", *requirements], check=True)
