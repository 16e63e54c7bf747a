# The notebooks and the PYNQ driver. Jupyter and pynq are installed in the cache, not in .venv/.

.PHONY: notebooks test-notebooks test-pynq-linux

notebooks: .venv/package.stamp .venv/dev.stamp ## rewrite the outputs of all notebooks, or of NOTEBOOK
	PYTHONPATH=hw:tools $(BIN)/python -m zecc_tools.notebooks $(NOTEBOOK)

test-notebooks: .venv/package.stamp .venv/dev.stamp ## execute the notebooks; the driver under real pynq
	$(PYTEST) -m system notebooks --ignore notebooks/tests/emulated

test-pynq-linux: .venv/package.stamp .venv/dev.stamp ## real pynq, in QEMU against the RTL
	@scripts/need-packages.sh $(LINUX_GUEST_PACKAGES)
	$(PYTEST) -m system notebooks/tests/emulated
