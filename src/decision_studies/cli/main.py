"""Start a project, and run the pipeline on it, without a checkout."""

import argparse
import os
import sys
from pathlib import Path

from decision_studies.core.sources import PACKAGE
from decision_studies.pipeline.files import CONFIG_VARIABLE

CONFIG, SCHEMA = "config.yaml", "config.schema.json"
# A wheel carries the workflow inside the package, and a checkout has it at the top.
HOME = PACKAGE / "home" if (PACKAGE / "home").is_dir() else PACKAGE.parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(prog="decision-studies", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    starter = commands.add_parser("init", help=f"write a small commented {CONFIG}")
    starter.add_argument("folder", type=Path, nargs="?", default=Path())
    commands.add_parser(
        "run", help=f"build results/ from ./{CONFIG}; takes Snakemake's options", add_help=False
    )
    commands.add_parser("schema", help="print the config's JSON Schema")
    commands.add_parser("reference", help="print every key of the config, as Markdown")
    if sys.argv[1:2] == ["run"]:
        run(sys.argv[2:])
    arguments = parser.parse_args()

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


def run(options: list[str]) -> None:
    # Not --configfile: Snakemake would parse the file first, with no limits and worse messages.
    os.environ[CONFIG_VARIABLE] = str(Path(CONFIG).absolute())
    command = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(HOME / "Snakefile")]
    options = [
        _bundled_profile(option, after) for after, option in zip(["", *options], options, strict=False)
    ]
    os.execv(sys.executable, [*command, *options])


def _bundled_profile(option: str, after: str) -> str:
    """`--profile slurm` means ours, unless the user has a folder of that name."""
    ours = HOME / "profiles" / Path(option).name
    return str(ours) if after == "--profile" and not Path(option).exists() and ours.is_dir() else option
