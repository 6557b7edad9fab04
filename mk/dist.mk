# What users install. docs/install.md describes each file.
.PHONY: dist

dist: setup
	$(PYTHON) -m tools.package dist $(ONLY)
