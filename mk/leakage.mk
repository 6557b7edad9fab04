.PHONY: bench-leakage leakage-figures

bench-leakage: extension
	$(PYTHON) -m bench.leakage $(ONLY)

tables: leakage-figures

leakage-figures:
	$(foreach figure,$(wildcard build/leakage/*.png),cp $(figure) docs/figures/leakage/;)
