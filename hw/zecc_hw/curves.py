"""The curve table: parameters from SEC 2 and FIPS 186-4, and the ids that the core uses."""

from dataclasses import dataclass

from zecc_hw.gf2m import Field


@dataclass(frozen=True)
class Curve:
    """y^2 + xy = x^3 + ax^2 + b, with a generator (gx, gy) of prime order `order`."""

    id: int  # part of the register map: never reused or changed
    name: str
    secg_name: str
    oid: str
    field: Field
    a: int
    b: int
    gx: int
    gy: int
    order: int
    cofactor: int

    @property
    def order_bits(self) -> int:
        return self.order.bit_length()


_GF163 = Field(163, (7, 6, 3, 0))
_GF233 = Field(233, (74, 0))

CURVES = {
    curve.name: curve
    for curve in (
        Curve(
            id=1,
            name="B-163",
            secg_name="sect163r2",
            oid="1.3.132.0.15",
            field=_GF163,
            a=1,
            b=0x20A601907B8C953CA1481EB10512F78744A3205FD,
            gx=0x3F0EBA16286A2D57EA0991168D4994637E8343E36,
            gy=0xD51FBC6C71A0094FA2CDD545B11C5C0C797324F1,
            order=0x40000000000000000000292FE77E70C12A4234C33,
            cofactor=2,
        ),
        Curve(
            id=2,
            name="K-163",
            secg_name="sect163k1",
            oid="1.3.132.0.1",
            field=_GF163,
            a=1,
            b=1,
            gx=0x2FE13C0537BBC11ACAA07D793DE4E6D5E5C94EEE8,
            gy=0x289070FB05D38FF58321F2E800536D538CCDAA3D9,
            order=0x4000000000000000000020108A2E0CC0D99F8A5EF,
            cofactor=2,
        ),
        Curve(
            id=3,
            name="B-233",
            secg_name="sect233r1",
            oid="1.3.132.0.27",
            field=_GF233,
            a=1,
            b=0x66647EDE6C332C7F8C0923BB58213B333B20E9CE4281FE115F7D8F90AD,
            gx=0xFAC9DFCBAC8313BB2139F1BB755FEF65BC391F8B36F8F8EB7371FD558B,
            gy=0x1006A08A41903350678E58528BEBF8A0BEFF867A7CA36716F7E01F81052,
            order=0x1000000000000000000000000000013E974E72F8A6922031D2603CFE0D7,
            cofactor=2,
        ),
        Curve(
            id=4,
            name="K-233",
            secg_name="sect233k1",
            oid="1.3.132.0.26",
            field=_GF233,
            a=0,
            b=1,
            gx=0x17232BA853A7E731AF129F22FF4149563A419C26BF50A4C9D6EEFAD6126,
            gy=0x1DB537DECE819B7F70F555A67C427A8CD9BF18AEB9B56E0C11056FAE6A3,
            order=0x8000000000000000000000000000069D5BB915BCD46EFB1AD5F173ABDF,
            cofactor=4,
        ),
    )
}
