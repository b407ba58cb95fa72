"""`build_module` on small modules: it links them rightly, or says that it cannot."""

import pytest
import stack_depth

from linalg32_host.build import mpy
from linalg32_host.build.system import BuildError
from linalg32_host.link.connection import connect

MAIN = """#include "py/dynruntime.h"
int first(int), second(int);
static mp_obj_t both(mp_obj_t x) {
    int i = MP_OBJ_SMALL_INT_VALUE(x);
    return MP_OBJ_NEW_SMALL_INT(100 * first(i) + second(i));
}
static MP_DEFINE_CONST_FUN_OBJ_1(both_obj, both);
__attribute__((externally_visible))
mp_obj_t mpy_init(mp_obj_fun_bc_t *self, size_t n_args, size_t n_kw, mp_obj_t *args) {
    MP_DYNRUNTIME_INIT_ENTRY
    mp_store_global(MP_QSTR_both, MP_OBJ_FROM_PTR(&both_obj));
    MP_DYNRUNTIME_INIT_EXIT
}
"""
PRIVATE = """
#define BASE {base}
static const int table[] = {{BASE, BASE + 1, BASE + 2}};
static __attribute__((noinline)) int look_up(int i) {{ return table[i + 1]; }}
int {name}(int i) {{ return look_up(i); }}
"""
SECOND = "int second(int i) { return i; }\n"


def build(folder, *texts):
    sources = [folder / "binding" / "main.c"] + [folder / f"{i}.c" for i in range(len(texts))]
    sources[0].parent.mkdir()
    for source, text in zip(sources, (MAIN, *texts), strict=True):
        source.write_text(text)
    return mpy.build_module("small", sources, folder)


def test_files_may_use_the_same_static_names(tmp_path):
    files = PRIVATE.format(name="first", base=10), PRIVATE.format(name="second", base=20)
    module = build(tmp_path, *files)
    with connect("virtual") as board:
        (board.device.folder / "small.mpy").write_bytes(module.mpy.read_bytes())
        assert int(board.exec("import small; print(small.both(1))")) == 1222


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (
            "__attribute__((externally_visible)) int all[999];"
            "int first(int i) { return all[900] += i; }",
            r"drop the offset in all\+\d+",
        ),
        (
            "__attribute__((externally_visible, noinline)) int next(int i) { return i + 1; }"
            'int first(int i) { __asm__ volatile("call8 next"); return i; }',
            "direct call to next",
        ),
        (
            '__asm__(".pushsection .rodata; .word mpy_init; .popsection");'
            "int first(int i) { return i; }",
            "address in .rodata",
        ),
        ("int count = 1; int first(int i) { return count += i; }", "section .data"),
        (
            '__attribute__((section(".text.far"), noinline)) int first(int i) { return i; }',
            "section .text.far",
        ),
        ("int first(int i) { return (int)(1e6f / (float)i); }", "__divsf3"),
    ],
)
def test_what_the_linker_would_get_wrong_is_refused(tmp_path, source, reason):
    with pytest.raises(BuildError, match=reason):
        build(tmp_path, source, SECOND)
    assert not (tmp_path / "small.mpy").exists()


def test_the_stack_measure_follows_pointers(tmp_path):
    kernels = """
    static int deep(int i) { volatile char room[2000]; room[i] = 1; return room[0]; }
    static int flat(int i) { return i; }
    int choosy(int i) { int (*volatile helper)(int) = i ? deep : flat; return helper(i) + 1; }
    int plain(int i) { return i + 2; }
    """
    (tmp_path / "kernels.c").write_text(kernels)
    (tmp_path / "binding").mkdir()
    (tmp_path / "binding" / "main.c").write_text(
        MAIN + SECOND + "int choosy(int), plain(int);"
        "static int (*const table[])(int) = {choosy, plain};"
        "int first(int i) { return table[i](i); }"
    )
    module = mpy.build_module("small", sorted(tmp_path.rglob("*.c")), tmp_path)
    chain = stack_depth.deepest_chain(module)
    assert [name for name, _ in chain] == ["both", "choosy", "deep"]
    assert stack_depth.total(chain) > 2000
