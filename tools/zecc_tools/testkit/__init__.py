"""What the tests and the security campaigns share."""
