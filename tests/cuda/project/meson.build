project('example', 'cpp', 'cuda')
executable('example', 'main.cpp', 'kernel.cu', 'square.cu', cuda_args: ['-rdc=true'], dependencies: dependency('cuda'))
