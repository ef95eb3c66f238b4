import argparse
import os
from contextlib import nullcontext

from config import data_folder
from workspace.commands.installation import add_data_dir_argument, django_on
from workspace.server.addresses import Listener


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--demo", action="store_true", help="serve a finished course to explore, from its own folder")
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, this computer only)")
    parser.add_argument("--port", type=int, default=8000, help="(default: 8000)")
    parser.add_argument("--share", action="store_true", help="let other computers on this network connect")
    parser.add_argument("--no-workers", action="store_true", help="leave background jobs to workers started elsewhere")
    add_data_dir_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    listener = Listener(arguments.host or ("0.0.0.0" if arguments.share else "127.0.0.1"), arguments.port)
    listener.check_free()
    hosts = [*listener.host_names(), os.environ.get("ONTOQUIZ_ALLOWED_HOSTS", "")]
    os.environ.update(
        ONTOQUIZ_DEMO=str(arguments.demo),
        ONTOQUIZ_SHARED=str(arguments.share),
        ONTOQUIZ_OWN_ADDRESSES=",".join(listener.shared_addresses()),
        ONTOQUIZ_ALLOWED_HOSTS=",".join(filter(None, hosts)),
        ONTOQUIZ_PUBLIC_URL=os.environ.get("ONTOQUIZ_PUBLIC_URL") or next(iter(listener.shared_urls()), ""),
    )
    if arguments.demo:
        for real_service in ("DATABASE_URL", "REDIS_URL", "ONTOQUIZ_STORAGE"):
            os.environ.pop(real_service, None)
    folder = arguments.data_dir / "demo" if arguments.demo else arguments.data_dir
    # Several servers may share a database server, but not a SQLite file.
    with django_on(folder), nullcontext() if "DATABASE_URL" in os.environ else data_folder.exclusive_use():
        from workspace.server.supervisor import serve

        serve(listener, with_workers=not arguments.no_workers)
