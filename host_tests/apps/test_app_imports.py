import pytest

MODULES = ("fit", "pca", "align")


@pytest.mark.parametrize("form", ["import linalg32.{0} as {0}", "from linalg32 import {0}"])
@pytest.mark.parametrize("name", MODULES)
def test_each_loads_only_when_imported(board, form, name):
    loaded = f"[name for name in {MODULES} if 'linalg32.' + name in sys.modules]"
    board.exec("import sys")
    assert board.get(loaded) == []
    board.exec(form.format(name))
    assert board.get(loaded) == [name]
    assert board.get(f"{name}.__name__") == f"linalg32.{name}"
