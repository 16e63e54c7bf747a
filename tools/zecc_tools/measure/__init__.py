"""What the `zecc` command, a driver or hardened mode costs."""
