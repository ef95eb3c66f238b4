import argparse
import os
from pathlib import Path

from config.data_folder import DATABASE_FILE
from config.errors import InputError
from workspace.commands.installation import add_data_dir_argument, django_on
from workspace.commands.output import note


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the zip to write; it must not exist yet")
    add_data_dir_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.file.exists():
        raise InputError(f"{arguments.file} exists already. Choose another name.")
    if "DATABASE_URL" not in os.environ and not (arguments.data_dir / DATABASE_FILE).exists():
        demo = arguments.data_dir / "demo"
        hint = f" The demo's is in {demo}." if demo.exists() else ""
        raise InputError(f"{arguments.data_dir} holds no data. Name the data folder with --data-dir.{hint}")
    with django_on(arguments.data_dir):
        from workspace.backups.writing import back_up

        rows, files = back_up(arguments.file)
    note(f"Saved {rows:,} rows and {files:,} files to {arguments.file}. It holds people's data, so keep it private.")
