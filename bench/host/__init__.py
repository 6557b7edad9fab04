"""Speed on this machine, beside the peers."""
