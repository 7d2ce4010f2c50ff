"""The cross-check, which works out each score from the papers that were typed."""
