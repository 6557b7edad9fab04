"""`pqlizard gateway`: a Service joins sessions to a folder of keys, and a link carries packets."""
