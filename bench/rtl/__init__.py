"""The coprocessor's cycles, area and clock."""
