description: primary and created contexts, the context stack, the driver API mixed with the runtime, and cuGetProcAddress
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
