"""Where the project's files are, in a checkout and in an installed wheel alike."""

import os
from pathlib import Path

import platformdirs

HOST_PACKAGE = Path(__file__).resolve().parent
_WHEEL_DATA = HOST_PACKAGE / "data"

if _WHEEL_DATA.is_dir():
    LIBRARY = HOST_PACKAGE.parent / "linalg32"
    PREBUILT = _WHEEL_DATA / "prebuilt"
    BOARDS = _WHEEL_DATA / "boards"
else:
    _CHECKOUT = HOST_PACKAGE.parents[1]
    LIBRARY = _CHECKOUT / "firmware" / "linalg32"
    PREBUILT = _CHECKOUT / "firmware" / "prebuilt"
    BOARDS = _CHECKOUT / "boards"


def cache_folder() -> Path:
    """Downloads and builds. It can be deleted at any time; LINALG32_CACHE moves it."""
    folder = Path(os.environ.get("LINALG32_CACHE") or platformdirs.user_cache_path("linalg32"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()
