from zecc_tools.testkit.bus import TappedCore  # noqa: F401
