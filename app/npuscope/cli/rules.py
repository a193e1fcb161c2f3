"""`--rules`. The window takes it too, so this loads nothing heavy."""

import argparse
from pathlib import Path


def add_rules(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--rules",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a TOML file of rules for what kernels count as",
    )
