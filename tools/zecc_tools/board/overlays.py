"""Device-tree overlays that load the bitstream under Linux, set its clock, and bind a driver."""

from pathlib import Path

from zecc_tools.board import ip, products
from zecc_tools.board.boards import Board
from zecc_tools.board.clocks import Clock

COMPATIBLES = {"uio": "generic-uio", "module": "zecc,ecc-core"}

_TEXT = """\
/dts-v1/;
/plugin/;

&fpga_full {{
	firmware-name = "{firmware}";
}};
{outside}
&amba {{
	#address-cells = <1>;
	#size-cells = <1>;

	/* A bitstream neither starts FCLK0 nor sets its rate. */
	zecc-clock {{
		compatible = "xlnx,fclk";
		#clock-cells = <0>;
{clock}
	}};
{core}}};
"""

_CLOCK = """\
		clocks = <&clkc 15>;
		assigned-clocks = <&clkc 15>;
		assigned-clock-rates = <{hz}>;"""

_CORE = """
	crypto@{base:x} {{
		compatible = "{compatible}";
		reg = <{base:#x} {size:#x}>;
		interrupt-parent = <&intc>;
		interrupts = <0 {interrupt} 4>;
{clock}
	}};
"""

_NO_FABRIC_NODE = """
/* The PYNQ image's own UIO node holds the core's interrupt. */
&{{/fabric@{base:x}}} {{
	status = "disabled";
}};
"""


def source(board: Board, clock: Clock, driver: str) -> str:
    rate = _CLOCK.format(hz=clock.hz)
    core = _CORE.format(
        base=ip.BASE_ADDRESS,
        size=ip.WINDOW_BYTES,
        interrupt=ip.SHARED_INTERRUPT,
        compatible=COMPATIBLES[driver],
        clock=rate,
    )
    outside = ""
    if board.runs_pynq and driver == "uio":
        core = ""  # the image has this node, and two cannot share the interrupt
    elif board.runs_pynq:
        outside = _NO_FABRIC_NODE.format(base=ip.BASE_ADDRESS)
    return _TEXT.format(firmware=Path(products.BIN).name, outside=outside, clock=rate, core=core)
