"""The desk's work on the open round."""
