description: which calls a capture allows in each mode, forks that are not joined, capture information, and allocations in graphs
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
