"""What the benchmarks share: servers in processes of their own, light clients, and games to play."""
