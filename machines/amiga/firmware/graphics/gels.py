"""Bobs and virtual sprites."""
