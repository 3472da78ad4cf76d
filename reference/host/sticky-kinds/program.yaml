description: each kind of fault in a process of its own, which calls then fail, and what cudaDeviceReset does after one
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
