description: what becomes of queued work and of a kernel's printf at each way to end, and CUDA after a fork
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
