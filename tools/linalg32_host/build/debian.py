"""Download packages of any Debian release from the system's own mirror, and install none."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from linalg32_host.build.system import DEBIAN_12, DEBIAN_13, package_file, run_tool
from linalg32_host.errors import UserError

_HOST_RELEASES = (DEBIAN_12, DEBIAN_13, "stable", "oldstable", "oldoldstable")


class Archive:
    """apt, with all of its state in `folder`. It checks Debian's signatures as usual."""

    def __init__(self, release: str, folder: Path) -> None:
        self.release, self.folder = release, folder
        for name in ("lists/partial", "archives/partial", "empty"):
            (folder / name).mkdir(parents=True)
        keyring = package_file("debian-archive-keyring", "keyrings/debian-archive-keyring.gpg")
        failure = UserError("apt's sources name no mirror of Debian: add one, and try again")
        for mirror in _mirrors():
            source = f"[signed-by={keyring}] {mirror} {release} main\n"
            (folder / "sources.list").write_text(f"deb {source}deb-src {source}")
            try:
                self._apt("update", "--error-on=any")
                return
            except UserError as error:
                failure = error
        raise failure

    def unpack(self, packages: Iterable[str], destination: Path) -> None:
        self._apt("download", *packages)
        for package in self.folder.glob("*.deb"):
            run_tool("dpkg-deb", "--extract", package, destination)
            package.unlink()

    def upstream_source(self, package: str) -> Path:
        """The archive that the package's own authors released."""
        self._apt("source", "--download-only", package)
        return next(self.folder.glob(f"{package}_*.orig.tar.xz"))

    def _apt(self, *arguments: str) -> None:
        settings = {
            "Dir::Etc::sourcelist": self.folder / "sources.list",
            "Dir::Etc::sourceparts": self.folder / "empty",
            "Dir::State::lists": self.folder / "lists",
            "Dir::State::status": os.devnull,  # what is installed here has no say
            "Dir::Cache": self.folder,
            "APT::Default-Release": self.release,
            "APT::Sandbox::User": "root",  # apt's own user cannot write to a private folder
            "Acquire::Languages": "none",
            "Acquire::Retries": 3,
        }
        options = [f"--option={name}={value}" for name, value in settings.items()]
        command = ["apt-get", "-qq", *options, *arguments]
        apt = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        if apt.returncode:
            reason = apt.stderr.strip().partition("\n")[0]
            raise UserError(f"apt could not fetch a Debian package; are you online? ({reason})")


def _mirrors() -> list[str]:
    """Where this system gets Debian. It works before the first `apt-get update` too."""
    query = ["indextargets", "--no-release-info", "--format", "$(RELEASE) $(REPO_URI)"]
    sources = (line.split() for line in run_tool("apt-get", *query, "Component: main").splitlines())
    return list(dict.fromkeys(uri for release, uri in sources if release in _HOST_RELEASES))
