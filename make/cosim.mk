# What every target that runs Cortex-A9 programs in QEMU needs.

COSIM_PACKAGES := qemu-system-arm libglib2.0-dev dpkg-dev pkg-config xz-utils bzip2
BARE_METAL_PACKAGES := gcc-arm-none-eabi libnewlib-arm-none-eabi
ARM_LINUX_PACKAGES := gcc-arm-linux-gnueabihf libc6-dev-armhf-cross

.PHONY: test-baremetal run-baremetal cost-baremetal bare-metal-tools

bare-metal-tools: .venv/package.stamp
	@scripts/need-packages.sh $(COSIM_PACKAGES) $(BARE_METAL_PACKAGES)

test-baremetal: bare-metal-tools .venv/dev.stamp ## the bare-metal driver, in QEMU against the RTL
	$(PYTEST) -m system drivers/baremetal

run-baremetal: bare-metal-tools ## the example firmware, or the C files in SOURCES, in QEMU on PROFILE
	@$(TOOLS) -m zecc_tools.cosim.baremetal --profile $(PROFILE) $(SOURCES)

cost-baremetal: bare-metal-tools ## instructions and bus accesses of each call on bare metal
	@$(TOOLS) -m zecc_tools.cosim.baremetal drivers/baremetal/tests/cost.c drivers/tests/exercise.c
