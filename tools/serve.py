"""`make serve`: the `readyroom serve` command, on this checkout's dist/."""

import sys

from tools.build import ROOT
from tools.cli.cli import main

if __name__ == "__main__":
    main(["serve", *sys.argv[1:]], site=ROOT / "dist")
