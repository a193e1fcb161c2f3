"""Where npuscope keeps its own files."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    chosen = os.environ.get("NPUSCOPE_CACHE")
    return Path(chosen or platformdirs.user_cache_dir("npuscope", appauthor=False)).absolute()


def config_folder() -> Path:
    chosen = os.environ.get("NPUSCOPE_CONFIG")
    return Path(chosen or platformdirs.user_config_dir("npuscope", appauthor=False))
