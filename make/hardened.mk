# What hardened mode costs.

.PHONY: bench-hardened

bench-hardened: .venv/package.stamp .venv/dev.stamp ## hardened against plain: cycles, and whole calls
	@scripts/need-packages.sh $(LINUX_GUEST_PACKAGES)
	@$(TOOLS) benchmarks/hardened.py $(if $(filter command,$(origin PROFILE)),--profile '$(PROFILE)') \
	  $(BENCH_FLAGS)
