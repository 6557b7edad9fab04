"""Cycles, RAM and flash on simulated microcontrollers."""
