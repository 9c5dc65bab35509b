"""The report as a PDF, printed by a browser that is already installed."""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from decision_studies.core.sources import current_state
from decision_studies.pipeline.files import REPORT, RESULTS
from decision_studies.pipeline.results import Manifest, set_aside

PDF = REPORT.with_suffix(".pdf")
_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "microsoft-edge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_browser() -> str:
    browser = next(filter(None, map(shutil.which, _BROWSERS)), None)
    return browser or sys.exit(
        f"No Chromium, Chrome or Edge is on PATH. Install one, or print {REPORT} from your browser."
    )


def print_report(browser: str) -> None:
    """The PDF joins the report's manifest, so it is deleted whenever the report is outdated."""
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, PDF.name)
        options = [
            "--headless",
            "--disable-background-networking",
            "--no-first-run",
            f"--user-data-dir={scratch}",
        ]
        options += ["--no-pdf-header-footer", "--generate-pdf-document-outline", f"--print-to-pdf={draft}"]
        if os.geteuid() == 0:  # Chromium does not start as root otherwise
            options.append("--no-sandbox")
        process = subprocess.run(
            [browser, *options, REPORT.absolute().as_uri()], capture_output=True, text=True
        )
        if not draft.is_file():
            sys.exit(f"{browser} could not print the report: {process.stderr.strip()[-500:]}")
        manifest = Manifest.of(RESULTS)
        if current_state(PDF) != manifest.files.get(PDF.name):
            set_aside(PDF)
        replace(manifest, files=manifest.files | {PDF.name: current_state(draft)}).write()
        shutil.move(draft, PDF)
    print(f"Wrote {PDF}")
