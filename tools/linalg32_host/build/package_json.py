"""Write package.json, the list of files that `mpremote mip install` copies."""

import json
import tomllib

from linalg32_host.install.library import prebuilt_modules, source_names
from linalg32_host.paths import LIBRARY

CHECKOUT = LIBRARY.parents[1]


def contents() -> str:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    files = {name: f"firmware/linalg32/{name}" for name in source_names()}
    files |= {module.name: f"firmware/prebuilt/{module.name}" for module in prebuilt_modules()}
    rows = ",\n".join(f"    {json.dumps([f'linalg32/{name}', files[name]])}" for name in files)
    return f'{{\n  "version": "{project["version"]}",\n  "urls": [\n{rows}\n  ]\n}}\n'


if __name__ == "__main__":
    (CHECKOUT / "package.json").write_text(contents(), encoding="utf-8")
