"""Run pytest on a real Windows Python under Wine: `python -m scripts.wine FOLDER [PYTEST ARGUMENTS]`.

FOLDER keeps that Python, the libraries and Wine's drive between runs. There is no Windows git in it, so the
tests that need git skip themselves.
"""

import os
import select
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHON_VERSION = "3.12"
_ASSEMBLER, _LINKER = "x86_64-w64-mingw32-as", "x86_64-w64-mingw32-ld"
_PROGRAMS = ("wine", "wineserver", _ASSEMBLER, _LINKER)
_PACKAGES = "wine wine64 binutils-mingw-w64-x86-64"
# ast-grep takes random numbers from this library, which Wine 8 lacks. Ours forwards to an older one.
_RANDOM_LIBRARY = "bcryptprimitives.dll"
_ITS_ENTRY = ".globl DllMain\nDllMain:\n  movl $1, %eax\n  ret\n"
_ITS_EXPORTS = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# `shutil` and the Anthropic SDK use these only where they exist, as on an older Windows.
_HIDE_WHAT_WINE_LACKS = """\
import _winapi; del _winapi.CopyFile2
import _socket; del _socket.TCP_KEEPIDLE, _socket.TCP_KEEPINTVL, _socket.TCP_KEEPCNT
"""


class Windows:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / "python"
        self.env = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(folder / "home"),
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            # Without the mount manager, which every `stat` would ask, a command takes half the time.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,mountmgr.sys=",
        }

    def set_up(self) -> None:
        """Install what is missing. The copy of the lock file is written last, and marks a finished set-up."""
        lock, installed = ROOT / "requirements.lock", self.folder / "requirements.lock"
        if installed.exists() and installed.read_bytes() == lock.read_bytes():
            return
        (self.folder / "home").mkdir(parents=True, exist_ok=True)
        self._install_python()
        self._link_random_library()
        _uv(
            *("pip", "install", "--quiet", "--target", self.python / "Lib/site-packages", "--link-mode=copy"),
            *("--python-platform", "windows", "--python-version", PYTHON_VERSION, "-r", lock, "pip"),
        )
        self._must("wineboot", "--init")
        self._must("winecfg", "-v", "win10")
        shutil.copy(lock, installed)

    def install_ruledout(self) -> None:
        """Install today's source with Windows' own pip, which makes the `ruledout.exe` that users run."""
        with tempfile.TemporaryDirectory() as folder:
            _uv("build", "--quiet", "--wheel", "--out-dir", folder, ROOT)
            (wheel,) = Path(folder).glob("*.whl")
            options = ("--quiet", "--no-index", "--no-deps", "--force-reinstall", "--no-warn-script-location")
            self._must(self.python / "python.exe", "-m", "pip", "install", *options, f"Z:{wheel}")

    def test(self, arguments: list[str]) -> int:
        return self._run(self.python / "python.exe", "-m", "pytest", "-p", "no:cacheprovider", *arguments)

    def shut_down(self) -> None:
        """End the services of this one drive, and whatever a test has left running on it."""
        subprocess.run(["wineserver", "--kill"], env=self.env, check=False)

    def _install_python(self) -> None:
        if not shutil.which("micromamba"):
            sys.exit("`micromamba` is not on PATH, and a Windows Python comes from conda-forge. Install it.")
        shutil.rmtree(self.python, ignore_errors=True)
        source = ("--platform", "win-64", "--channel", "conda-forge", f"python={PYTHON_VERSION}")
        subprocess.run(
            ["micromamba", "create", "--quiet", "--yes", "--prefix", self.python, *source], check=True
        )
        shutil.rmtree(self.python / "lib", ignore_errors=True)  # to Windows, a second `Lib`
        (self.python / "DLLs/_wmi.pyd").unlink()  # it crashes Wine 8, and `platform` does without it
        (self.python / "Lib/site-packages/wine.pth").write_text(_HIDE_WHAT_WINE_LACKS)

    def _link_random_library(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "entry.s").write_text(_ITS_ENTRY)
            Path(folder, "exports.def").write_text(_ITS_EXPORTS)
            subprocess.run([_ASSEMBLER, "entry.s", "-o", "entry.o"], cwd=folder, check=True)
            link = [_LINKER, "--shared", "--entry=DllMain", "entry.o", "exports.def"]
            subprocess.run([*link, "-o", self.python / _RANDOM_LIBRARY], cwd=folder, check=True)

    def _must(self, *command: str | Path) -> None:
        if code := self._run(*command):
            sys.exit(
                f"Under Wine, `{' '.join(map(str, command))}` exited {code}. Remove {self.folder} and retry."
            )

    def _run(self, *command: str | Path) -> int:
        """Run a Windows program, and pass on what it prints.

        Wine's services inherit its pipe and outlive it, so reading ends with the program, not with the pipe.
        """
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = subprocess.Popen(["wine", *command], cwd=ROOT, env=self.env, **streams)
        while True:
            has_ended = process.poll() is not None
            is_ready = select.select([process.stdout], [], [], 0.2)[0]
            printed = os.read(process.stdout.fileno(), 65536) if is_ready else b""
            sys.stdout.buffer.write(printed.replace(b"\r", b""))
            sys.stdout.flush()
            if has_ended and not printed:
                return process.returncode


def _uv(*arguments: str | Path) -> None:
    subprocess.run([Path(sysconfig.get_path("scripts"), "uv"), *arguments], check=True)


def main(folder: str, *arguments: str) -> int:
    if missing := [program for program in _PROGRAMS if not shutil.which(program)]:
        sys.exit(
            f"`{missing[0]}` is not on PATH. On Debian: apt-get install --no-install-recommends {_PACKAGES}"
        )
    windows = Windows(Path(folder).resolve())
    try:
        windows.set_up()
        windows.install_ruledout()
        return windows.test(list(arguments))
    finally:
        windows.shut_down()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
