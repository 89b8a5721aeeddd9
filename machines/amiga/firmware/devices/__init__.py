"""Devices and resources."""
