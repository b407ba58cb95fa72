"""linalg32 in numpy's layout: `from linalg32 import numpy as np`."""

from .. import load as load
from .. import plan as plan
from .. import roots as roots
from .. import save as save
from .._arranging import *
from .._entrywise import *
from .._making import *
from .._matrix import Matrix
from .._products import *
from .._reducing import *
from . import linalg as linalg
from ._counting import *
from ._formulas import *
from ._polynomials import *
from ._shaping import *
from ._signals import *
from ._statistics import *

ndarray = Matrix
bool_ = bool
int32 = int
int64 = int
trapz = trapezoid
amax = max
amin = min
around = round
asin = arcsin
acos = arccos
atan = arctan
atan2 = arctan2
deg2rad = radians
rad2deg = degrees
mod = remainder
true_divide = divide
fabs = abs
pow = power
concat = concatenate
float = float32
float64 = float32
