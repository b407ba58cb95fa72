"""Files as people save them give one matrix, or a message that names the cause."""

import io

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from linalg32_host.check.delimited import Layout
from linalg32_host.check.matrix_file import read_matrix
from linalg32_host.errors import UserError

MATRIX = [[1.5, -2, 3000.25], [0.125, 5, 6]]
PLAIN = "1.5,-2,3000.25\n0.125,5,6\n"
GERMAN = "1,5;-2;3000,25\n0,125;5;6\n"


@pytest.fixture
def read(tmp_path):
    def read(content, **layout):
        path = tmp_path / "matrix"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_matrix(path, Layout(**layout))[0].tolist()

    return read


def saved(save, values):
    file = io.BytesIO()
    save(file, values)
    return file.getvalue()


SAME = {
    "plain": PLAIN,
    "no last newline": PLAIN.strip(),
    "BOM and CRLF": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "header": "x1,x2,x3\n" + PLAIN,
    "header in cp1252": "t (°C),µT,g\n".encode("cp1252") + PLAIN.encode(),
    "title, header and units": "Run 3; bench, left\nSaved:,2024\n\nx,y,z\n-,mm,-\n" + PLAIN,
    "blank rows": "\n1.5,-2,3000.25\n,,\n \n0.125,5,6\n\n",
    "comments": "# 1,2,3\n" + PLAIN + "# end\n",
    "trailing commas": PLAIN.replace("\n", ",\n"),
    "left margin": ",,1.5,-2,3000.25\n,,0.125,5,6\n",
    "padded": PLAIN.replace(",", ", "),
    "comma and tab": PLAIN.replace(",", ",\t"),
    "quoted": '"1.5","-2","3,000.25"\n"0.125","5","6"\n',
    "quoted decimal commas": '"1,5",-2,"3000,25"\n"0,125",5,6\n',
    "tabs": "a b\tc\td\n" + PLAIN.replace(",", "\t"),
    "aligned": "Run 3 at 20 C\n  1.5    -2  3000.25\n  0.125   5  6  \n",
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": "sep=;\nx;y;z\n" + GERMAN,
    "decimal commas, grouped": GERMAN.replace("3000", "3.000"),
    "decimal commas, tabs": GERMAN.replace(";", "\t"),
    "decimal commas, spaces": GERMAN.replace(";", " "),
    "typographic": GERMAN.replace("3000", "3\u202f000").replace("-", "\u2212"),
    "pandas index": ",a,b,c\n0,1.5,-2,3000.25\n1,0.125,5,6\n",
    "pandas' default": ",0,1,2\n0,1.5,-2,3000.25\n1,0.125,5,6\n",
    "R row names": '"","V1","V2","V3"\n"1",1.5,-2,3000.25\n"2",0.125,5,6\n',
    "numpy text": saved(np.savetxt, MATRIX),
    "npy": saved(np.save, np.array(MATRIX)),
    "npy, Fortran order, big-endian": saved(np.save, np.array(MATRIX, ">f4", order="F")),
    "Matrix Market array": saved(scipy.io.mmwrite, np.array(MATRIX)),
    "Matrix Market from Windows": b"\xef\xbb\xbf"
    + saved(scipy.io.mmwrite, scipy.sparse.coo_array(MATRIX)).replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_matrix(read, form):
    assert read(SAME[form]) == MATRIX


BANNER = "%%MatrixMarket matrix coordinate real general\n"
REFUSED = {
    "empty cell": ("x,y\n\n1,2\n,4\n", "row 4, column 1 is empty"),
    "empty cell between tabs": ("1\t2\t3\n4\t\t6\n", "row 2, column 2 is empty"),
    "empty named column": ("x,y,z\n1,2,\n3,4,\n", "row 2, column 3 is empty"),
    "short row": ("1,2,3\n4,5\n", "row 2, column 3 is empty"),
    "short first row": ("1,2\n4,5,6\n", "row 1, column 3 is empty"),
    "typo": ("1,2\n3,4o\n", "row 2, column 2 is '4o'"),
    "typo in the first cell": ("l,2\n3,4\n", "row 1, column 1 is 'l'"),
    "first row missing": ("NaN,NaN\n3,4\n", "row 1, column 1 is 'NaN'"),
    "spreadsheet error": ("1,2\n#DIV/0!,4\n", "row 2, column 1 is '#DIV/0!'"),
    "total": ("1,2\n3,4\nTotal,6\n", "row 3, column 1 is 'Total'"),
    "two decimal marks": ("1.5;2\n3;4,5\n", "row 2, column 2 is 4,5"),
    "thousands or decimals": ("1,234\t2\n3\t4\n", "--decimal"),
    "one column or two": ("1,05\n2,5\n", "--decimal"),
    "numbered header": ("0,1\n1.5,2\n", "--skip-rows 1"),
    "past float32": ("1,2\n3,1e39\n", "row 2, column 2"),
    "all under float32": ("1e-50 2e-50\n3e-50 0\n", "too small for float32"),
    "empty first cell": (",0,1\n5,1.5,2\n", "row 1, column 1 is empty"),
    "nothing": ("", "no rows"),
    "header alone": ("x,y\n", "no rows"),
    "UTF-16": (PLAIN.encode("utf-16"), "UTF-16"),
    "npy cut short": (SAME["npy"][:-8], "cut short"),
    "npy of objects": (saved(np.save, np.array([None])), "not an array of numbers"),
    "npy, complex": (saved(np.save, np.eye(2) * 1j), "not real"),
    "npy, 3-D": (saved(np.save, np.ones((2, 2, 2))), r"\(2, 2, 2\)"),
    "npy, empty": (saved(np.save, np.ones((0, 2))), "0 entries"),
    "npy with NaN": (saved(np.save, [[1, np.nan]]), "row 1, column 2"),
    "Matrix Market cut short": (BANNER + "2 2 2\n1 1 1\n", "(?i)truncated"),
    "Matrix Market too large": (BANNER + "900000 900000 1\n1 1 1\n", "a board holds"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_a_refusal_names_the_cause(read, form):
    content, cause = REFUSED[form]
    with pytest.raises(UserError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("content", "layout", "expected"),
    [
        ("1,05e2\n2,5\n", {"decimal": ","}, [[105], [2.5]]),
        ("1,05\n2,5\n", {"decimal": "."}, [[1, 5], [2, 5]]),
        ("1,250\t2\n", {"decimal": "."}, [[1250, 2]]),
        ("1,250;2\n", {}, [[1.25, 2]]),
        ("0,1\n1.5,2\n", {"skip_rows": 1}, [[1.5, 2]]),
        ("0,1\n1.5,2\n", {"skip_rows": 0}, [[0, 1], [1.5, 2]]),
        ("0,1\n1,0\n", {}, [[0, 1], [1, 0]]),
        ("who,x,y\nAnn,1,2\nBo,3,4\n", {"skip_columns": 1}, [[1, 2], [3, 4]]),
        (",0\n0,5\n1,7\n", {}, [[5], [7]]),
        ("7\n", {}, [[7]]),
        (saved(np.save, [1, 2]), {}, [[1], [2]]),
        (BANNER.replace("general", "symmetric") + "2 2 1\n2 1 3", {}, [[0, 3], [3, 0]]),
    ],
)
def test_options_and_small_shapes(read, content, layout, expected):
    assert read(content, **layout) == expected


def test_entries_that_underflow_are_counted(tmp_path):
    path = tmp_path / "matrix"
    path.write_text("1 1e-50\n0 1e-42\n")
    assert read_matrix(path, Layout())[1] == [
        "entries under 1.2e-38 lose digits or become 0 in float32: 2"
    ]
