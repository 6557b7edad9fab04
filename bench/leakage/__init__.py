"""Power analysis of our own designs, on simulated traces."""
