# Installs tools. SETUP=no trusts what is there already.
.PHONY: setup rust extension

PACKAGES := $(shell sed '/^#/d' tools/debian-packages.txt)
DEMO_PACKAGES := $(shell sed -e '/^#/d' -e '/^$$/,$$d' tools/debian-packages.txt)

ifneq ($(SETUP),no)
setup: $(VENV)/installed
endif

# The environment imports pqlizard from python/, where `make extension` puts the binding.
$(VENV)/installed: pyproject.toml tools/debian-packages.txt
	@tools/install-packages $(PACKAGES)
	@command -v cargo >/dev/null || tools/install-packages cargo-web
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet uv
	uv pip install --quiet --python $(PYTHON) -r pyproject.toml --all-extras --group dev
	@echo $(CURDIR)/python > "$$($(PYTHON) -c 'import site; print(site.getsitepackages()[0])')/pqlizard.pth"
	@touch $@

# The peers that these compare with are crates.
bench bench-mcu interop: rust
rust: setup
	@tools/require-cargo

extension: setup
	@cmake -S . -B build/extension -DPQLIZARD_PYTHON=ON -DPython_EXECUTABLE=$(PYTHON) \
		-DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF >/dev/null
	@cmake --build build/extension -- --no-print-directory --silent
	@cmake --install build/extension --component python --prefix python >/dev/null

# The demo installs the package as a user would, in an environment of its own.
build/demo/installed: pyproject.toml $(shell find include src python -type f ! -name '*.pyc' ! -name '*.so')
	@tools/install-packages $(DEMO_PACKAGES)
	@echo "Building pqlizard in build/demo"
	@python3 -m venv build/demo
	@CMAKE_BUILD_PARALLEL_LEVEL=$$(nproc) build/demo/bin/pip install --quiet .
	@touch $@
