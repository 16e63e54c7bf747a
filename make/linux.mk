# The Linux drivers. docs/module.md and docs/uio.md describe these targets.

KDIR ?= /lib/modules/$(shell uname -r)/build
MODULE_VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)

LINUX_GUEST_PACKAGES = $(COSIM_PACKAGES) $(ARM_LINUX_PACKAGES) linux-source-6.1 \
  device-tree-compiler cpio bc bison flex
MODULE_CHECK_PACKAGES := qemu-user kmod perl dt-schema sparse

.PHONY: module install-module test-linux bench-linux

module: ## build/module/zecc.ko, for the running kernel or the one in KDIR
	@[ -f "$(KDIR)/Makefile" ] || \
	  { echo "$(KDIR) has no kernel headers; install them, or set KDIR" >&2; exit 1; }
	drivers/linux/module/stage.sh build/module
	$(MAKE) -C "$(KDIR)" M="$(CURDIR)/build/module" modules

install-module: ## the module's source for DKMS, and its udev rule, under DESTDIR
	drivers/linux/module/stage.sh "$(DESTDIR)/usr/src/zecc-$(MODULE_VERSION)"
	install -Dm 644 -t "$(DESTDIR)/etc/udev/rules.d" drivers/linux/module/70-zecc.rules
	@echo "Next: groupadd --force --system zecc && dkms install zecc/$(MODULE_VERSION)"

test-linux: .venv/package.stamp .venv/dev.stamp ## the module and UIO, in QEMU against the RTL
	@scripts/need-packages.sh $(LINUX_GUEST_PACKAGES) $(MODULE_CHECK_PACKAGES)
	$(PYTEST) -m system drivers/linux

bench-linux: .venv/package.stamp .venv/dev.stamp ## what a call costs over the module and UIO
	@scripts/need-packages.sh $(LINUX_GUEST_PACKAGES)
	@$(TOOLS) -m zecc_tools.cosim.linux_tests
