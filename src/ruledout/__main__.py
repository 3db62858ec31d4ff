"""Send `hook` down the light path and everything else to the command line."""

import gc
import os
import sys

from ruledout import quick_imports

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At the usual 700, most collections would go through what a command has just imported."""


def main() -> None:
    if sys.platform == "win32":  # which otherwise looks for a program, such as an editor, in the clone first
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    arguments = sys.argv[1:]
    gc.disable()  # importing leaves no garbage, and a hook ends before any would matter
    quick_imports.install()
    if arguments[:1] == ["hook"] and len(arguments) > 1 and not any(a.startswith("-") for a in arguments):
        from ruledout.hook.main import run_and_exit

        run_and_exit(arguments[1], arguments[2:])
    else:
        from ruledout.cli.main import run

        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
        try:
            run()
        finally:
            gc.freeze()  # or the exit searches everything for garbage


if __name__ == "__main__":
    main()
