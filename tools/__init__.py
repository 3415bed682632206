"""Runs on the host only: the build, the `readyroom` command and the benchmarks."""
