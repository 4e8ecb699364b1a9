"""A subset of OpenCL C and CUDA as a tree. Each node prints itself and evaluates itself for one work-item.

Evaluation refuses whatever has no single right result, by raising `Undefined`. So any tree that evaluates is a fair
test, however it was made. Variables and arrays are declared for the tree, so statements can be removed freely.
"""
