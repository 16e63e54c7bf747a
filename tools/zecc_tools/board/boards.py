"""The board table. PS7 settings are named as in Vivado, less the prefix CONFIG.PCW_."""

from collections.abc import Mapping
from dataclasses import dataclass

from zecc_tools.board import BoardError


@dataclass(frozen=True)
class Part:
    name: str
    profile: str  # the default
    resources: Mapping[str, int]


@dataclass(frozen=True)
class Board:
    name: str
    part: Part
    ps7: Mapping[str, str]
    runs_pynq: bool  # whose device tree has a UIO node for the core already


_7010 = Part("xc7z010clg400-1", "z7010", {"LUT": 17_600, "FF": 35_200, "DSP": 80, "BRAM36": 60})
_7020 = Part("xc7z020clg400-1", "z7020", {"LUT": 53_200, "FF": 106_400, "DSP": 220, "BRAM36": 140})


def _lanes(name: str, values: str) -> dict[str, str]:
    return {f"UIPARAM_DDR_{name}{lane}": value for lane, value in enumerate(values.split())}


def _pins(name: str, pins: str) -> dict[str, str]:
    return {f"{name}_ENABLE": "1", f"{name}_IO": pins}


def _peripheral(name: str, pins: str) -> dict[str, str]:
    return {f"{name}_PERIPHERAL_ENABLE": "1", f"{name}_{name}_IO": pins}


_SHARED = {
    "PRESET_BANK0_VOLTAGE": "LVCMOS 3.3V",
    "PRESET_BANK1_VOLTAGE": "LVCMOS 1.8V",
    "UIPARAM_DDR_MEMORY_TYPE": "DDR 3",
    "UIPARAM_DDR_BL": "8",
    "UIPARAM_DDR_TRAIN_WRITE_LEVEL": "1",
    "UIPARAM_DDR_TRAIN_READ_GATE": "1",
    "UIPARAM_DDR_TRAIN_DATA_EYE": "1",
    "UIPARAM_DDR_USE_INTERNAL_VREF": "0",
    **_pins("GPIO_MIO_GPIO", "MIO"),
    **_peripheral("QSPI", "MIO 1 .. 6"),
    **_pins("QSPI_GRP_SINGLE_SS", "MIO 1 .. 6"),
    **_pins("QSPI_GRP_FBCLK", "MIO 8"),
    # Gigabit Ethernet needs 125 MHz, which keeps the IO PLL at the rate that clocks.py assumes.
    **_peripheral("ENET0", "MIO 16 .. 27"),
    "ENET0_PERIPHERAL_CLKSRC": "IO PLL",
    "ENET0_PERIPHERAL_FREQMHZ": "1000 Mbps",
    **_pins("ENET0_GRP_MDIO", "MIO 52 .. 53"),
    **_peripheral("USB0", "MIO 28 .. 39"),
    "USB_RESET_ENABLE": "1",
    "USB_RESET_SELECT": "Share reset pin",
    **_peripheral("SD0", "MIO 40 .. 45"),
}

# As in Xilinx/PYNQ, boards/Pynq-Z1 and Pynq-Z2, petalinux_bsp/hardware_project.
_PYNQ = {
    **_SHARED,
    "CRYSTAL_PERIPHERAL_FREQMHZ": "50",
    "APU_PERIPHERAL_FREQMHZ": "650",
    "UIPARAM_DDR_PARTNO": "MT41J256M16 RE-125",
    "UIPARAM_DDR_BUS_WIDTH": "16 Bit",
    "UIPARAM_DDR_FREQ_MHZ": "525",
    **_lanes("BOARD_DELAY", "0.223 0.212 0.085 0.092"),
    **_lanes("DQS_TO_CLK_DELAY_", "0.040 0.058 -0.009 -0.033"),
    **_peripheral("UART0", "MIO 14 .. 15"),
    "UART_PERIPHERAL_FREQMHZ": "100",
    "SDIO_PERIPHERAL_FREQMHZ": "50",
    **_pins("SD0_GRP_CD", "MIO 47"),
    "ENET_RESET_ENABLE": "1",
    "ENET_RESET_SELECT": "Share reset pin",
    **_pins("ENET0_RESET", "MIO 9"),
    **_pins("USB0_RESET", "MIO 46"),
}

# As in Avnet/bdf, microzed_7010 and microzed_7020, 1.4/preset.xml.
_MICROZED = {
    **_SHARED,
    "CRYSTAL_PERIPHERAL_FREQMHZ": "33.333333",
    "APU_PERIPHERAL_FREQMHZ": "667",
    "UIPARAM_DDR_PARTNO": "MT41K256M16 RE-125",
    "UIPARAM_DDR_BUS_WIDTH": "32 Bit",
    "UIPARAM_DDR_FREQ_MHZ": "533.333333",
    **_lanes("BOARD_DELAY", "0.294 0.298 0.338 0.334"),
    **_lanes("DQS_TO_CLK_DELAY_", "-0.073 -0.072 0.024 0.023"),
    **_peripheral("UART1", "MIO 48 .. 49"),
    "UART_PERIPHERAL_FREQMHZ": "50",
    "SDIO_PERIPHERAL_FREQMHZ": "25",
    **_pins("SD0_GRP_CD", "MIO 46"),
    **_pins("SD0_GRP_WP", "MIO 50"),
    "ENET0_RESET_ENABLE": "0",
    **_pins("USB0_RESET", "MIO 7"),
    **{f"MIO_{pin}_PULLUP": "disabled" for pin in range(54)},
}

BOARDS = {
    board.name: board
    for board in (
        Board("pynq-z1", _7020, _PYNQ, runs_pynq=True),
        Board("pynq-z2", _7020, _PYNQ, runs_pynq=True),
        Board("microzed-7010", _7010, _MICROZED, runs_pynq=False),
        Board("microzed-7020", _7020, _MICROZED, runs_pynq=False),
    )
}


def find(name: str) -> Board:
    if name.lower() not in BOARDS:
        cause = f"no board is named {name!r}" if name else "no board is given"
        raise BoardError(f"{cause}; set BOARD to one of {', '.join(BOARDS)}")
    return BOARDS[name.lower()]
