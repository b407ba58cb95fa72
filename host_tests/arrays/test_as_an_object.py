"""A Matrix among Python's own tools: subclasses, numbers, JSON, imports and the prompt."""

import json

import numpy as np

from linalg32_host.install.library import X64

SUBCLASS = """
class Pose(la.Matrix):
    def __init__(self, values):
        super().__init__(values)
        self.name = "pose"

    def corner(self):
        return self[0, 1]

p = Pose([[1, 2], [3, 4]])
"""


def test_a_subclass_gives_plain_matrices(board):
    board.exec(SUBCLASS)
    texts = "p+1 1+p 2.5*p p*p p@p -p +p abs(p) p**2 p>2 p==p p.T p[0] p[[1]] p[p>2] p.copy()"
    texts += " p.reshape(-1) p.sum(0) p.flatten() p.T-p p[0]@p"
    for text in texts.split():
        kind, got = board.get(f"type({text}) is la.Matrix, {text}")
        assert kind, text
        np.testing.assert_array_equal(got, eval(text, {"p": np.array([[1, 2], [3, 4]])}), text)


def test_a_subclass_is_an_operand_and_an_out(board):
    board.exec(SUBCLASS + "same = la.add(p, 1, p) is p; p[0][1] = 9; q = p; q += 1")
    assert board.get("same, p.name, p.corner(), p.shape, len(p)") == (True, "pose", 10, (2, 2), 2)
    assert board.get("p.tolist(), [x.tolist() for x in p]") == ([[3, 10], [5, 6]],) * 2
    np.testing.assert_allclose(board.get("la.inv(p)"), np.linalg.inv([[3, 10], [5, 6]]), 1e-6)
    assert board.get("la.vstack((p, p)).shape, la.diag(p).tolist()") == ((4, 2), [3, 6])


def test_one_entry_as_a_number(board):
    board.exec("a = la.matrix([[1, 4]])[:, 1:]")
    assert board.get("float(a), a.item(), (a * 2.5).shape, (2 * a).shape") == (4, 4, (1, 1), (1, 1))
    # MicroPython asks a class in Python the same question for float(a) and for 2.5 * a.
    product = board.get("2.5 * a")
    assert (np.shape(product), product) == ((1, 1) if board.backend == "native" else (), 10)


def test_json(board):
    board.exec("import json; a = la.matrix([[1, 2.5], [3, 4]]).T")
    value = "a" if board.backend == "native" else "a.tolist()"
    assert json.loads(board.get(f"json.dumps({{'a': {value}}})")) == {"a": [[1, 3], [2.5, 4]]}


def test_numpy_warns_only_where_a_write_would_be_lost(board):
    printed = board.exec("from linalg32 import numpy as np")
    board.exec("a = np.ones((2, 2))\nfor row in a: row *= 2")
    is_lost = board.get("a[0, 0]") != 2
    assert ("make a new array" in printed) == is_lost
    assert not is_lost or (board.backend, board.firmware.architecture) == ("python", X64)


def test_each_way_to_import(board):
    board.exec("import linalg32.numpy as np\nfrom linalg32.numpy import sin, linalg")
    board.exec("from linalg32.numpy.linalg import inv")
    assert board.get("sin is la.sin, inv is la.inv, linalg is np.linalg") == (True,) * 3


def test_equality_with_other_objects(board):
    assert board.get("la.eye(2) == None, la.eye(2) != None, la.eye(2) == 'a'") == (0, 1, 0)


def test_tab_completes_a_name_that_is_not_loaded(board):
    transport = board.connection.transport
    with board.connection.plain_port():
        transport.exit_raw_repl()
        transport.read_until(1, b">>> ")
        transport.serial.write(b"la.cums\t([1, 2])\r")
        completed = transport.read_until(1, b">>> ").decode()
        transport.serial.write(b"la.sv\t\t")
        offered = transport.read_until(1, b">>> la.svd").decode()
        transport.serial.write(b"\r")
        transport.enter_raw_repl(soft_reset=False)
    assert {"svd", "svdvals", "svd_compact", "svd_truncated"} <= set(offered.split())
    assert "Matrix([1, 3])" in completed
