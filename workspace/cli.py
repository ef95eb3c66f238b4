"""The `ontoquiz` command. Commands that work on files alone never load Django or Celery."""

import argparse
import os
import sys
from importlib import import_module

from config.errors import InputError

OWN_COMMANDS = {
    "serve": "Run the web application and its workers.",
    "describe": "Say what a table or an ontology holds, and what will limit its questions.",
    "templates": "List the kinds of question that a table or an ontology can give.",
    "generate": "Write questions from a table or an ontology.",
    "convert": "Turn questions in one quiz format into another.",
    "analyze": "Say how hard each question was, and which ones to fix, from a file of responses.",
    "predict": "Learn from measured questions, and predict the difficulty of new ones.",
    "backup": "Save the database and every file to one zip, even while a test is running.",
    "restore": "Bring a backup back, on SQLite or PostgreSQL.",
}


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if name in ("-h", "--help"):
        print(overview())
    elif name in OWN_COMMANDS:
        run_own_command(name, sys.argv[2:])
    else:
        run_django_command()


def overview() -> str:
    commands = "\n".join(f"  {name:10}{purpose}" for name, purpose in OWN_COMMANDS.items())
    return (
        f"usage: ontoquiz COMMAND [options]\n\n{commands}\n\n"
        "`ontoquiz COMMAND --help` gives a command's options. `ontoquiz help` lists Django's commands, which work too."
    )


def run_own_command(name: str, arguments: list[str]) -> None:
    command = import_module(f"workspace.commands.{name}")
    parser = argparse.ArgumentParser(prog=f"ontoquiz {name}", description=OWN_COMMANDS[name])
    command.add_arguments(parser)
    try:
        command.run(parser.parse_args(arguments))
    except InputError as error:
        sys.exit(f"ontoquiz {name}: {error}")
    except BrokenPipeError:
        # The reader has seen enough (`| head`); keep Python from complaining as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)


def run_django_command() -> None:
    from django.core.management import execute_from_command_line

    from config import data_folder

    data_folder.prepare()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line(sys.argv)
