description: CUDA arrays of every shape and format, their limits, and every copy that names one
sources: [main.cu]
flags: [-lcuda, -Wno-deprecated-declarations]
args: []
status: 0
