"""What the native core gives besides its kernels, in Python."""

from ... import _hooks
from ..._loading import lazy
from .matrix import Matrix, own
from .storage import count_entries, new_array, shares_memory  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _is_small_shape(shape: "Any") -> bool:
    if type(shape) is not tuple or not 0 < len(shape) < 3:
        return False
    m, n = shape[0], shape[-1]
    return type(m) is int and type(n) is int and 0 <= m <= 1024 and 0 <= n <= 1024


def allocate(shape: "Any", entry_kind: int = 0) -> Matrix:
    """Zeros."""
    if type(shape) is int:
        shape = (shape,)
    if not _is_small_shape(shape):
        shape = _hooks.checked_shape(shape)
    data = new_array(count_entries(shape))
    made = own(object.__new__(Matrix), data, shape, entry_kind)
    if _hooks.recorder:
        _hooks.recorder("allocate", made)
    return made


def array(*args: "Any", **keywords: "Any") -> Matrix:
    """The public function, which the native core shortens for lists of numbers."""
    return _hooks.array(*args, **keywords)


def zeros(*args: "Any", **keywords: "Any") -> Matrix:
    """The public function, which the native core shortens for a shape alone."""
    return _hooks.zeros_in_full(*args, **keywords)


def as_matrix(values: "Any") -> Matrix:
    """`values` itself if it is a Matrix, else a copy."""
    return values if isinstance(values, Matrix) else _hooks.convert(values)


def copy(values: "Any") -> Matrix:
    """A new Matrix from whatever users may give; it raises for anything else."""
    return values.copy() if isinstance(values, Matrix) else _hooks.convert(values)


def __getattr__(name: str) -> "Any":
    if name not in ("record", "strided", "wrap", "diagonal", "fill"):
        raise AttributeError(name)
    value = globals()[name] = getattr(lazy("_kernels.binding.extras"), name)
    return value
