# The campaigns behind docs/security.md. The proofs are in formal.mk.

SECURITY_PACKAGES = libssl-dev valgrind clang $(COSIM_PACKAGES) $(BARE_METAL_PACKAGES)

.PHONY: test-security

test-security: .venv/package.stamp .venv/dev.stamp ## leakage, faults, soak; in full with CAMPAIGN=full
	@scripts/need-packages.sh $(SECURITY_PACKAGES)
	$(PYTEST) -m system tests/security --ignore tests/security/test_formal.py
