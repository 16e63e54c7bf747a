# Hardware against software. On a Zynq it needs neither QEMU, Verilator nor .venv/.

ON_BOARD := $(shell grep -qs xlnx,zynq-7000 /proc/device-tree/compatible && echo yes)
BENCH_OPTIONS = $(if $(MIRACL),--miracl '$(MIRACL)') \
  $(if $(filter command,$(origin PROFILE)),--profiles '$(PROFILE)') \
  $(if $(filter command,$(origin CURVE)),--curves '$(CURVE)') $(BENCH_FLAGS)
BENCH_PACKAGES = $(LINUX_GUEST_PACKAGES) $(BARE_METAL_PACKAGES)
CPU_HZ ?= 666666667

.PHONY: bench bench-docs bench-firmware bench-uart test-bench

ifeq ($(ON_BOARD),)
bench: .venv/package.stamp .venv/dev.stamp ## hardware against software, in build/bench/
	@scripts/need-packages.sh $(BENCH_PACKAGES)
	@$(TOOLS) -m zecc_tools.bench $(BENCH_OPTIONS)
else
bench:
	@scripts/need-packages.sh python3 python3-matplotlib gcc libc6-dev cmake libmbedtls-dev libssl-dev
	@PYTHONPATH=hw:tools python3 -m zecc_tools.bench --board $(BENCH_OPTIONS)
endif

bench-docs: .venv/dev.stamp ## rewrite docs/benchmarks.md and its plots from the last `make bench`
	@$(TOOLS) -m zecc_tools.bench --docs $(BENCH_FLAGS)
	@$(MAKE) --no-print-directory notebooks NOTEBOOK=notebooks/5_benchmarks.ipynb

bench-firmware: .venv/base.stamp ## the benchmark for a board with no system, whose clock is CPU_HZ
	@scripts/need-packages.sh dpkg-dev bzip2 $(BARE_METAL_PACKAGES)
	@$(TOOLS) -m zecc_tools.bench --firmware '$(CPU_HZ)' $(BENCH_OPTIONS)

bench-uart: .venv/dev.stamp ## read that firmware's output from the file LOG into build/bench/
	@$(TOOLS) -m zecc_tools.bench --uart '$(or $(LOG),$(error name the captured output: LOG=file))' $(BENCH_OPTIONS)

test-bench: .venv/package.stamp .venv/dev.stamp ## the benchmark's checks and reports; no speed is asserted
	@scripts/need-packages.sh libssl-dev $(BENCH_PACKAGES)
	$(PYTEST) -m system benchmarks/tests
