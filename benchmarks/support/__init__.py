"""What the benchmarks share: prepared databases, baselines and simulated players."""
