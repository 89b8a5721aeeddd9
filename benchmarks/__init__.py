"""Speed beside each machine's peer. Run one with `python -m benchmarks.NAME`."""
