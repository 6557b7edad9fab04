"""Every format in plain Python. It shares nothing with the C, and only tests use it."""
