description: a pool's counters, limits and access, and advice and prefetches for parts of managed memory
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
