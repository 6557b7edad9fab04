"""Builds what users install. Each module's `build` writes into a folder and returns its files."""
