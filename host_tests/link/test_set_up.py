"""What a system that cannot run everything is told."""

import platform

import pytest
from command_line import CHECKOUT, assert_one_line

import public_data
from linalg32_host import cli


@pytest.mark.parametrize("system", ["Ubuntu", "macOS"])
def test_other_systems_are_sent_to_the_dockerfile(system, monkeypatch, tmp_path, capfd):
    monkeypatch.setenv("LINALG32_CACHE", str(tmp_path))
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: {"VERSION_CODENAME": "noble"})
    if system == "macOS":
        monkeypatch.setattr("sys.platform", "darwin")
    assert_one_line(cli.main(["demo"]), capfd.readouterr().err, "Dockerfile")
    assert (CHECKOUT / "Dockerfile").is_file()


def test_a_missing_data_file_says_where_it_comes_from(tmp_path):
    with pytest.raises(pytest.skip.Exception, match="nist/Filip.dat, from NIST"):
        public_data.Folder(tmp_path, required=False)("nist/Filip.dat")
    with pytest.raises(pytest.fail.Exception, match="SuiteSparse"):
        public_data.Folder(tmp_path, required=True)("hb/west0067.mtx")
