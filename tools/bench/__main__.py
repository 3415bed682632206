"""`python -m tools.bench [SECTION ...]`"""

import argparse
import os
import platform
from pathlib import Path

from playwright.sync_api import sync_playwright

from tools.bench import blocking, long_campaign, odds, outlines, size, start, table, taps
from tools.browsers import find_system_chromium, serve_directory
from tools.build import ROOT

SECTIONS = ("start", "size", "taps", "odds", "outlines", "blocking", "campaign", "table")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the built site.")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--site", type=Path, default=ROOT / "dist", help="default: dist/")
    parser.add_argument("--runs", type=int, default=9, help="starts per figure (default: 9)")
    parser.add_argument("--rounds", type=int, default=taps.ROUNDS, help="of taps (default: 25)")
    parser.add_argument("--seatings", type=int, default=table.RUNS, help="of a table (default: 20)")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section called {', '.join(sorted(unknown))}")

    with sync_playwright() as playwright, serve_directory(options.site) as url:
        browser = playwright.chromium.launch(executable_path=find_system_chromium())
        print(f"Headless Chromium {browser.version}, {platform.machine()}, {os.cpu_count()} cores")
        reports = {
            "start": lambda: start.build_report(playwright, options.site, options.runs),
            "size": lambda: size.build_report(options.site),
            "taps": lambda: taps.build_report(browser, url, options.rounds),
            "table": lambda: table.build_report(options.site, options.seatings),
            "blocking": lambda: blocking.build_report(browser, url),
            "campaign": lambda: long_campaign.build_report(browser, url, options.runs),
            "odds": lambda: odds.build_report(),
            "outlines": lambda: outlines.build_report(),
        }
        for section in options.sections or SECTIONS:
            print(f"\n## {section.capitalize()}\n\n{reports[section]()}", flush=True)


if __name__ == "__main__":
    main()
