description: a reserved range that grows by mapping allocations into it, an allocation that moves, and the mistakes
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
