"""Redraws the PNG icons from icon.svg: `python -m tools.build.icons`."""

from playwright.sync_api import sync_playwright

from tools.browsers import find_system_chromium
from tools.build import ROOT

ICONS = ROOT / "static/icons"
# Size in pixels, and the margin in per cent that keeps the drawing inside a system's mask.
SIZES = {"icon-192": (192, 0), "icon-512": (512, 0), "maskable": (512, 14), "apple-touch": (180, 4)}


def main() -> None:
    svg = (ICONS / "icon.svg").read_text()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_system_chromium()).new_page()
        for name, (size, margin) in SIZES.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f'<body style="background: #000; margin: {margin}%">{svg}')
            page.screenshot(path=ICONS / f"{name}.png")


if __name__ == "__main__":
    main()
