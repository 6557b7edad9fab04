"""Schemes to study, not to ship. No key file, sealed message or session can select them."""
