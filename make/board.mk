# From the packaged IP to a running board; see docs/boards.md.

BOARD_TEST_PACKAGES := tcl device-tree-compiler xilinx-bootgen

# A board has its own default profile, and some shells export HOST as this machine's name.
board_given = $(if $(filter-out file undefined,$(origin $1)),$($1))
board_host = $(if $(filter command,$(origin HOST)),$(HOST))

# The steps need no .venv, so they also run on the older systems that older Vivados ask for.
board_step = $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10) and \
    "$1: this needs Python 3.10 or later; name one, as in PYTHON=python3.10")' && \
  PYTHONPATH=hw:tools $(PYTHON) -m zecc_tools.board $1 --board='$(BOARD)'

.PHONY: bitstream boot jtag install-board test-board

bitstream: ## bitstreams/BOARD from Vivado, optionally for PROFILE and MHZ
	@! command -v vivado >/dev/null || command -v dtc >/dev/null || \
	  scripts/need-packages.sh device-tree-compiler
	@$(call board_step,bitstream) --profile='$(call board_given,PROFILE)' --mhz='$(MHZ)'

boot: ## BOOT.BIN for BOARD from Vitis, with the example firmware
	@[ -n '$(MBEDTLS)' ] || ! { command -v vitis || command -v xsct; } >/dev/null || \
	  scripts/need-packages.sh dpkg-dev xz-utils bzip2
	@$(call board_step,boot)

jtag: ## start that firmware on BOARD over JTAG
	@$(call board_step,jtag)

# settings64.sh puts AMD's own cmake and cross compilers first on the path.
install-board: ## bitstream, package and notebooks onto the Linux of BOARD, at HOST=user@address
	@$(call board_step,install) --host='$(board_host)' --check
	@PATH="/usr/bin:/bin:$$PATH" $(MAKE) --no-print-directory wheel-arm || \
	  { echo "install: no wheel; off Debian, set MBEDTLS as docs/vivado.md says" >&2; exit 1; }
	@$(call board_step,install) --host='$(board_host)'

test-board: .venv/package.stamp .venv/board.stamp ## the packaged IP, and the scripts on stand-ins
	@scripts/need-packages.sh $(BOARD_TEST_PACKAGES) $(BARE_METAL_PACKAGES) dpkg-dev xz-utils bzip2
	$(BIN)/python -m pytest -m system hw/vivado

.venv/board.stamp: hw/vivado/requirements.txt .venv/dev.stamp
	$(PIP) install -r $<
	@touch $@
