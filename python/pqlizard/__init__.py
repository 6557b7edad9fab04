"""Post-quantum key exchange for small devices and their gateways."""
