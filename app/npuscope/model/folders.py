"""Where npuscope keeps its own files."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    chosen = os.environ.get("NPUSCOPE_CACHE")
    return Path(chosen or platformdirs.user_cache_dir("npuscope", appauthor=False)).absolute()
