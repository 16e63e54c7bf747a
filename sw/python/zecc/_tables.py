"""Generated from the profile and curve tables in hw/zecc_hw by `make generate`. Do not edit."""

from typing import NamedTuple

DEFAULT_PROFILE = "z7020"

PROFILE_CURVES: dict[str, tuple[str, ...]] = {
    "z7020": ('B-163', 'K-163', 'B-233', 'K-233'),
    "fast233": ('B-163', 'K-163', 'B-233', 'K-233'),
}


class Parameters(NamedTuple):
    """What a key file with explicit parameters holds, beyond a zecc.Curve."""

    terms: set[int]  # of the field's modulus
    a: int
    b: int
    sign: int  # of the generator, when it is compressed
    cofactor: int


CURVE_PARAMETERS = {
    "B-163": Parameters({163, 7, 6, 3, 0}, 1, 0x20a601907b8c953ca1481eb10512f78744a3205fd, 1, 2),
    "K-163": Parameters({163, 7, 6, 3, 0}, 1, 0x1, 1, 2),
    "B-233": Parameters({233, 74, 0}, 1, 0x66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad, 1, 2),
    "K-233": Parameters({233, 74, 0}, 0, 0x1, 0, 4),
}
