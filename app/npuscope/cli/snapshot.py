"""`npuscope snapshot`."""

import argparse
import re
from pathlib import Path

from npuscope.cli.rules import add_rules

_SIDES_PX = range(200, 8193)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="file or folder")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE.png")
    parser.add_argument(
        "--view", default="timeline", metavar="NAME", help="timeline (the default), or any panel"
    )
    parser.add_argument(
        "--size", default=(1600, 900), type=_size, metavar="WxH", help="default: 1600x900"
    )
    parser.add_argument("--demo", action="store_true", help="use a synthetic capture")
    add_rules(parser)


def run(options: argparse.Namespace) -> None:
    if bool(options.paths) == options.demo:
        options.parser.error("give either a PATH or --demo")
    from npuscope.cli.window import snapshot

    snapshot(options.paths, options.demo, options.output, options.view, options.size, options.rules)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text)
    if not found or not all(int(side) in _SIDES_PX for side in found.groups()):
        raise argparse.ArgumentTypeError(
            f"give a width and a height from {_SIDES_PX[0]} to {_SIDES_PX[-1]}, such as 1600x900"
        )
    return int(found[1]), int(found[2])
