"""The binary curves, from SEC 2 and FIPS 186-4."""

from dataclasses import dataclass

from zecc_hw.curves.group import Group
from zecc_hw.gf2m import Field


@dataclass(frozen=True)
class Curve(Group):
    """y^2 + xy = x^3 + ax^2 + b over GF(2^m)."""

    field: Field

    @property
    def field_bits(self) -> int:
        return self.field.degree


_GF163 = Field(163, (7, 6, 3, 0))
_GF233 = Field(233, (74, 0))
_GF283 = Field(283, (12, 7, 5, 0))
_GF409 = Field(409, (87, 0))
_GF571 = Field(571, (10, 5, 2, 0))

BINARY_CURVES = {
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
        Curve(
            id=5,
            name="B-283",
            secg_name="sect283r1",
            oid="1.3.132.0.17",
            field=_GF283,
            a=1,
            b=0x27B680AC8B8596DA5A4AF8A19A0303FCA97FD7645309FA2A581485AF6263E313B79A2F5,
            gx=0x5F939258DB7DD90E1934F8C70B0DFEC2EED25B8557EAC9C80E2E198F8CDBECD86B12053,
            gy=0x3676854FE24141CB98FE6D4B20D02B4516FF702350EDDB0826779C813F0DF45BE8112F4,
            order=0x3FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEF90399660FC938A90165B042A7CEFADB307,
            cofactor=2,
        ),
        Curve(
            id=6,
            name="K-283",
            secg_name="sect283k1",
            oid="1.3.132.0.16",
            field=_GF283,
            a=0,
            b=1,
            gx=0x503213F78CA44883F1A3B8162F188E553CD265F23C1567A16876913B0C2AC2458492836,
            gy=0x1CCDA380F1C9E318D90F95D07E5426FE87E45C0E8184698E45962364E34116177DD2259,
            order=0x1FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFE9AE2ED07577265DFF7F94451E061E163C61,
            cofactor=4,
        ),
        Curve(
            id=7,
            name="B-409",
            secg_name="sect409r1",
            oid="1.3.132.0.37",
            field=_GF409,
            a=1,
            b=int(
                "21A5C2C8EE9FEB5C4B9A753B7B476B7FD6422EF1F3DD674761FA99D6AC27C8A9A197B272"
                "822F6CD57A55AA4F50AE317B13545F",
                16,
            ),
            gx=int(
                "15D4860D088DDB3496B0C6064756260441CDE4AF1771D4DB01FFE5B34E59703DC255A868"
                "A1180515603AEAB60794E54BB7996A7",
                16,
            ),
            gy=int(
                "61B1CFAB6BE5F32BBFA78324ED106A7636B9C5A7BD198D0158AA4F5488D08F38514F1FDF"
                "4B4F40D2181B3681C364BA0273C706",
                16,
            ),
            order=int(
                "10000000000000000000000000000000000000000000000000001E2AAD6A612F33307BE5"
                "FA47C3C9E052F838164CD37D9A21173",
                16,
            ),
            cofactor=2,
        ),
        Curve(
            id=8,
            name="K-409",
            secg_name="sect409k1",
            oid="1.3.132.0.36",
            field=_GF409,
            a=0,
            b=1,
            gx=int(
                "60F05F658F49C1AD3AB1890F7184210EFD0987E307C84C27ACCFB8F9F67CC2C460189EB5"
                "AAAA62EE222EB1B35540CFE9023746",
                16,
            ),
            gy=int(
                "1E369050B7C4E42ACBA1DACBF04299C3460782F918EA427E6325165E9EA10E3DA5F6C42E"
                "9C55215AA9CA27A5863EC48D8E0286B",
                16,
            ),
            order=int(
                "7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFE5F83B2D4EA20400EC455"
                "7D5ED3E3E7CA5B4B5C83B8E01E5FCF",
                16,
            ),
            cofactor=4,
        ),
        Curve(
            id=9,
            name="B-571",
            secg_name="sect571r1",
            oid="1.3.132.0.39",
            field=_GF571,
            a=1,
            b=int(
                "2F40E7E2221F295DE297117B7F3D62F5C6A97FFCB8CEFF1CD6BA8CE4A9A18AD84FFABBD8"
                "EFA59332BE7AD6756A66E294AFD185A78FF12AA520E4DE739BACA0C7FFEFF7F2955727A",
                16,
            ),
            gx=int(
                "303001D34B856296C16C0D40D3CD7750A93D1D2955FA80AA5F40FC8DB7B2ABDBDE53950F"
                "4C0D293CDD711A35B67FB1499AE60038614F1394ABFA3B4C850D927E1E7769C8EEC2D19",
                16,
            ),
            gy=int(
                "37BF27342DA639B6DCCFFFEB73D69D78C6C27A6009CBBCA1980F8533921E8A684423E43B"
                "AB08A576291AF8F461BB2A8B3531D2F0485C19B16E2F1516E23DD3C1A4827AF1B8AC15B",
                16,
            ),
            order=int(
                "3FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFE"
                "661CE18FF55987308059B186823851EC7DD9CA1161DE93D5174D66E8382E9BB2FE84E47",
                16,
            ),
            cofactor=2,
        ),
        Curve(
            id=10,
            name="K-571",
            secg_name="sect571k1",
            oid="1.3.132.0.38",
            field=_GF571,
            a=0,
            b=1,
            gx=int(
                "26EB7A859923FBC82189631F8103FE4AC9CA2970012D5D46024804801841CA4437095849"
                "3B205E647DA304DB4CEB08CBBD1BA39494776FB988B47174DCA88C7E2945283A01C8972",
                16,
            ),
            gy=int(
                "349DC807F4FBF374F4AEADE3BCA95314DD58CEC9F307A54FFC61EFC006D8A2C9D4979C0A"
                "C44AEA74FBEBBB9F772AEDCB620B01A7BA7AF1B320430C8591984F601CD4C143EF1C7A3",
                16,
            ),
            order=int(
                "200000000000000000000000000000000000000000000000000000000000000000000001"
                "31850E1F19A63E4B391A8DB917F4138B630D84BE5D639381E91DEB45CFE778F637C1001",
                16,
            ),
            cofactor=4,
        ),
    )
}
