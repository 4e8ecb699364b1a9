"""What the tests share: an OpenCL binding, child processes, and the environments that select a driver."""
