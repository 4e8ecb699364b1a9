"""The differential tester: random kernels, run on Keel and by an evaluator on the host. See docs/testing.md."""
