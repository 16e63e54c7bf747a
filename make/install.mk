# Installing libzecc, and the Python package's wheel for a board. docs/install.md describes both.

PREFIX ?= /usr/local
INSTALL_BUILD ?= build/install
INSTALL_KINDS := shared $(if $(filter-out 0,$(STATIC)),static)
WHEEL_ARM_PACKAGES := gcc-arm-linux-gnueabihf libc6-dev-armhf-cross dpkg-dev xz-utils bzip2

.PHONY: install uninstall wheel-arm wheel-arm-packages pkg-config-package

install: ## libzecc and its headers, under PREFIX and DESTDIR; STATIC=1 adds libzecc.a
	@scripts/need-packages.sh cmake make gcc libc6-dev libmbedtls-dev
	@set -e; for kind in $(INSTALL_KINDS); do \
	  cmake --log-level=WARNING -S . -B "$(INSTALL_BUILD)/$$kind" \
	    -DCMAKE_INSTALL_PREFIX="$(PREFIX)" -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
	    -DBUILD_SHARED_LIBS=$$([ $$kind = shared ] && echo ON || echo OFF) $(CMAKE_FLAGS); \
	  cmake --build "$(INSTALL_BUILD)/$$kind"; \
	  DESTDIR="$(DESTDIR)" cmake --install "$(INSTALL_BUILD)/$$kind"; \
	done
	@if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" = 0 ]; then PATH="$$PATH:/sbin" ldconfig; fi

uninstall: ## remove the files of the last `make install`
	@set -- "$(INSTALL_BUILD)"/*/install_manifest.txt; \
	[ -e "$$1" ] || { echo "$(INSTALL_BUILD) holds no list of installed files" >&2; exit 1; }; \
	awk 1 "$$@" | while IFS= read -r file; do rm -fv "$(DESTDIR)$$file" || exit; done && rm "$$@"

wheel-arm: .venv/base.stamp wheel-arm-packages ## the Python package for a Zynq, in dist/
	$(TOOLS) -m zecc_tools.cosim.python dist

wheel-arm-packages:
	@scripts/need-packages.sh $(WHEEL_ARM_PACKAGES)

pkg-config-package:
	@scripts/need-packages.sh pkg-config

test: pkg-config-package
test-linux: wheel-arm-packages
.venv/package.stamp: cmake/exports.cmake cmake/wheel.cmake
