.PHONY: demo-brlwe

demo-brlwe: extension
	$(PYTHON) -m examples.brlwe.gateway
