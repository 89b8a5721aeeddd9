"""File formats: bytes in, plain objects out. Damage raises BadFile."""
