"""The street game's rules: pure functions over immutable values. Rule numbers refer to docs/rules.md."""
