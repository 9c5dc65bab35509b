"""Start a project, and run the pipeline on it, without a checkout."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from decision_studies.core.sources import PACKAGE
from decision_studies.pipeline.files import CONFIG_VARIABLE, spare_a_read_only_home

CONFIG = "config.yaml"
SCHEMA = "config.schema.json"
DEFAULT_PROFILE = Path("profiles", "default")
# A wheel carries the workflow inside the package, and a checkout has it at the top.
HOME = PACKAGE / "home" if (PACKAGE / "home").is_dir() else PACKAGE.parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(prog="decision-studies", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    starter = commands.add_parser("init", help=f"write a small commented {CONFIG}")
    starter.add_argument("folder", type=Path, nargs="?", default=Path())
    commands.add_parser(
        "run",
        help=f"build results/ from ./{CONFIG}; takes targets, such as bandits/gap, and Snakemake's options",
        add_help=False,
    )
    commands.add_parser("pdf", help="build as `run` does, and print the report to results/report.pdf")
    commands.add_parser("schema", help="print the config's JSON Schema")
    commands.add_parser("reference", help="print every key of the config, as Markdown")
    if sys.argv[1:2] == ["run"]:
        os.execv(sys.executable, _snakemake(sys.argv[2:]))
    arguments = parser.parse_args()
    if arguments.command == "pdf":
        from decision_studies.cli import pdf

        browser = pdf.find_browser()
        if status := subprocess.call(_snakemake([])):
            sys.exit(status)
        pdf.print_report(browser)
        return

    from decision_studies.cli import reference, schema  # these load every study, which `run` need not

    if arguments.command == "init":
        init(arguments.folder, schema.schema_text())
    else:
        text = schema.schema_text() if arguments.command == "schema" else reference.reference_text()
        sys.stdout.buffer.write(text.encode())


def init(folder: Path, schema: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / CONFIG).open("xb") as config:
            config.write(Path(__file__).with_name("starter.yaml").read_bytes())
        (folder / SCHEMA).write_bytes(schema.encode())
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}. Nothing was overwritten.")
    print(f"Wrote {folder / CONFIG}. Edit it, then run `decision-studies run` in that folder.")


def _snakemake(options: list[str]) -> list[str]:
    """The command that builds this folder."""
    # Not --configfile: Snakemake would parse the file first, with no limits and worse messages.
    os.environ[CONFIG_VARIABLE] = str(Path(CONFIG).absolute())
    spare_a_read_only_home()
    # Left to itself, Snakemake takes any folder named default for the workflow's profile.
    profile = DEFAULT_PROFILE if DEFAULT_PROFILE.is_dir() else HOME / DEFAULT_PROFILE
    ours = ["--snakefile", str(HOME / "Snakefile"), "--workflow-profile", str(profile)]
    return [sys.executable, "-P", "-m", "snakemake", *ours, *_with_bundled_profiles(options)]


def _with_bundled_profiles(options: list[str]) -> Iterator[str]:
    for before, option in pairwise(["", *options]):
        if option.startswith("--profile="):
            yield f"--profile={_profile(option.partition('=')[2])}"
        else:
            yield _profile(option) if before == "--profile" else option


def _profile(name: str) -> str:
    """`slurm` means ours, unless Snakemake finds a profile of the user's by that name."""
    from snakemake.cli import get_profile_dir

    if Path(name).name != "slurm" or get_profile_dir(name):
        return name
    if not find_spec("snakemake_executor_plugin_slurm"):
        sys.exit("The slurm profile needs a plugin: pip install snakemake-executor-plugin-slurm")
    return str(HOME / "profiles" / "slurm")
