.PHONY: interop demo-sensor

# Needs cargo. `make test` checks stored transcripts instead.
interop: setup
	cargo build --quiet --manifest-path interop/Cargo.toml --target-dir build/interop
	$(PYTHON) -m tests.channel.clatter build/interop/debug/clatter-peer

demo-sensor: extension
	@$(PYTHON) -m examples.sensor.demo
