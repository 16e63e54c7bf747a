"""Generated from the profile and curve tables in hw/zecc_hw by `make generate`. Do not edit."""

from typing import NamedTuple

DEFAULT_PROFILE = "z7020"

PROFILE_CURVES: dict[str, tuple[str, ...]] = {
    "z7020": ('B-163', 'K-163', 'B-233', 'K-233', 'B-283', 'K-283', 'B-409', 'K-409', 'B-571', 'K-571'),
    "z7010": ('B-163', 'K-163', 'B-233', 'K-233', 'B-283', 'K-283', 'B-409', 'K-409', 'B-571', 'K-571'),
    "fast233": ('B-163', 'K-163', 'B-233', 'K-233'),
    "compact32": ('B-163', 'K-163', 'B-233', 'K-233', 'B-283', 'K-283', 'B-409', 'K-409', 'B-571', 'K-571'),
    "compact16": ('B-163', 'K-163', 'B-233', 'K-233', 'B-283', 'K-283', 'B-409', 'K-409', 'B-571', 'K-571'),
    "compact8": ('B-163', 'K-163', 'B-233', 'K-233', 'B-283', 'K-283', 'B-409', 'K-409', 'B-571', 'K-571'),
    "serial163": ('B-163', 'K-163'),
    "hybrid233": ('B-233', 'K-233'),
    "edwards233": ('B-233', 'K-233'),
    "edwards233-fast": ('B-233', 'K-233'),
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
    "B-283": Parameters({283, 12, 7, 5, 0}, 1, 0x27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5, 1, 2),
    "K-283": Parameters({283, 12, 7, 5, 0}, 0, 0x1, 0, 4),
    "B-409": Parameters({409, 87, 0}, 1, 0x21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272822f6cd57a55aa4f50ae317b13545f, 1, 2),
    "K-409": Parameters({409, 87, 0}, 0, 0x1, 1, 4),
    "B-571": Parameters({571, 10, 5, 2, 0}, 1, 0x2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8efa59332be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a, 1, 2),
    "K-571": Parameters({571, 10, 5, 2, 0}, 0, 0x1, 0, 4),
}
