"""Makes a kernel and its launches from a seed.

It aims at defined behaviour without having to guarantee it: the evaluator names any part that is undefined, and that
part is taken out.
"""
