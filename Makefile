# The README lists the commands. Each part of the product adds its own in mk/.
VENV ?= build/venv
PYTHON := $(abspath $(VENV))/bin/python
export PATH := $(abspath $(VENV))/bin:$(PATH)

.DEFAULT_GOAL := demo
.PHONY: demo test test-fast assure lint lint-changed bench bench-mcu tables clean

include $(wildcard mk/*.mk)

demo: build/demo/installed
	@build/demo/bin/python examples/python/key_exchange.py

test: lint extension
	$(PYTHON) -m pytest -n auto --dist worksteal

NOT_HOST := mcu rtl lab assurance install
test-fast: extension
	$(PYTHON) -m pytest -n auto --dist worksteal -m "not slow" $(NOT_HOST:%=--ignore=tests/%)

# What is too slow for every change: valgrind on the largest sets unoptimised, and long fuzzing.
assure: extension
	THOROUGH=1 $(PYTHON) -m pytest -n auto tests/assurance/test_constant_time.py -k O0
	$(PYTHON) -m tests.assurance.fuzzers 600

lint: setup
	$(PYTHON) -m tools.lint

lint-changed: setup
	$(PYTHON) -m tools.lint --changed

bench: extension
	$(PYTHON) -m bench host $(ONLY)

bench-mcu: extension
	$(PYTHON) -m bench mcu $(ONLY)

tables: extension
	$(PYTHON) -m bench.publish

clean:
	rm -rf build python/pqlizard/*.so
