"""The soak reaches the RTL as far as it did, and the measure notices when it does not."""

import pytest

from zecc_tools.security import is_full, publish
from zecc_tools.security.coverage import holes, measure, report
from zecc_tools.testkit.mutation import Mutation

pytestmark = pytest.mark.system


def test_coverage_is_above_its_floors():
    sample = measure.FULL if is_full() else measure.SHORT
    coverage = measure.measure(sample)
    publish(f"coverage-{sample.profile}", report.summary(coverage), report.details(coverage))
    coverage.check(sample.floors)


DEAD_LOGIC = Mutation(
    "zecc_control.sv",
    "endmodule",
    """
  logic [127:0] dead_q;
  always_ff @(posedge clk_i) begin
    if (run_o && wipe_o) dead_q <= {dead_q[126:0], !dead_q[127]};
  end
endmodule""",
)


def test_dead_logic_falls_below_them_and_is_listed(tmp_path):
    coverage = measure.measure(measure.SHORT, tmp_path / "dat", [DEAD_LOGIC])
    for kind, floor in measure.SHORT.floors.items():
        with pytest.raises(measure.CoverageError, match=kind):
            coverage.check({kind: floor})
    dead = [point for point in report.missed(coverage) if point.signal[0] == "dead_q"]
    assert [holes.reason(point) for point in dead] == [holes.UNEXPLAINED] * 128
