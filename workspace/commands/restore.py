import argparse
from pathlib import Path

from config import data_folder
from workspace.commands.installation import add_data_dir_argument, django_on
from workspace.commands.output import note


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a zip that `backup` wrote")
    parser.add_argument("--replace", action="store_true", help="replace the data that is there, after backing it up")
    add_data_dir_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    with django_on(arguments.data_dir, to_restore=True), data_folder.exclusive_use():
        from workspace.backups.restoring import restore

        saved = restore(arguments.file, replace=arguments.replace)
    note(f"Restored {arguments.file} into {data_folder.location()}.")
    if saved:
        note(f"What was there before is in {saved}. Move it elsewhere to keep it beyond that date.")
