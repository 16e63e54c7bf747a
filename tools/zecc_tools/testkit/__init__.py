"""What the tests and the security campaigns share.

openssl    the oracle: the openssl command for keys and protocols, and libcrypto for points
groups     the oracle's group law on each form of curve, over the binding in libcrypto
bus        a simulated core by its bus and pins
verilator  cached Verilator builds of any sources, through the product's own builder
mutation   deliberate changes to a source, which a check must then catch
"""
