description: every device attribute in both APIs, every field of cudaDeviceProp, and limits, flags and cache configurations
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
