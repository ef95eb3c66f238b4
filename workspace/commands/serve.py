import argparse
import os
from pathlib import Path

import django

from config import data_folder
from workspace.server.addresses import Listener


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--demo", action="store_true", help="serve a finished course to explore, from its own folder")
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, this computer only)")
    parser.add_argument("--port", type=int, default=8000, help="(default: 8000)")
    parser.add_argument("--share", action="store_true", help="let other computers on this network connect")
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help=f"(default: {data_folder.location()})")


def run(arguments: argparse.Namespace) -> None:
    listener = Listener(arguments.host or ("0.0.0.0" if arguments.share else "127.0.0.1"), arguments.port)
    listener.check_free()
    # The settings read the environment, and so do those of every process started from here.
    os.environ.update(_environment(arguments, listener))
    if arguments.demo:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
    data_folder.prepare()
    django.setup()

    from workspace.server.supervisor import serve

    serve(listener)


def _environment(arguments: argparse.Namespace, listener: Listener) -> dict[str, str]:
    folder = (arguments.data_dir or data_folder.location()).resolve()
    hosts = [*listener.host_names(), os.environ.get("ONTOQUIZ_ALLOWED_HOSTS", "")]
    return {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "ONTOQUIZ_DATA_DIR": str(folder / "demo" if arguments.demo else folder),
        "ONTOQUIZ_DEMO": str(arguments.demo),
        "ONTOQUIZ_ALLOWED_HOSTS": ",".join(filter(None, hosts)),
        "ONTOQUIZ_PUBLIC_URL": os.environ.get("ONTOQUIZ_PUBLIC_URL") or next(iter(listener.shared_urls()), ""),
    }
