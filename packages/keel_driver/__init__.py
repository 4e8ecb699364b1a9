"""Keel's files lie in this folder. There is nothing to import: PyOpenCL finds the driver by itself."""
