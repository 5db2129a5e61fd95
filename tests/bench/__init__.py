"""Speed and memory of the real process. docs/benchmarks.md has the method and the figures."""
