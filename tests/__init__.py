"""Keel's tests. See docs/testing.md."""
