"""Runners for other projects' test suites, which are built or installed elsewhere."""
