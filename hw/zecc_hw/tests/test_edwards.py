"""The Edwards ladder's constants belong to complete binary Edwards curves."""

import pytest

from zecc_hw.curves import CURVES
from zecc_hw.formulas.parameters import constant


@pytest.mark.parametrize(
    ("name", "d1", "d2"),
    [("K-233", 1, 1), ("B-233", 2, 0x61FE1589EE5E1D39D1FB8C781B5C72ABBA94BC8494F97E51B41876A448)],
)
def test_the_curve_behind_the_constants(name, d1, d2):
    curve = CURVES[name]
    f = curve.field
    d1_squared = f.square(d1)
    e = f.multiply(d1_squared, d1_squared ^ d1 ^ d2)
    assert f.trace(d2) == 1
    assert f.trace(curve.a ^ d1_squared ^ d2) == 0  # the curve itself, not its twist
    assert (e, f.square(e, -1), f.square(e, -2)) == tuple(
        constant(root, curve) for root in ("sqrt_b", "b^(1/4)", "b^(1/8)")
    )
