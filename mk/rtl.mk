# The coprocessor in rtl/.
.PHONY: lint-rtl bench-rtl

lint-rtl: setup
	@$(PYTHON) -c 'from rigs.rtl.verilate import lint; lint()'

bench-rtl: setup
	$(PYTHON) -m bench.rtl
