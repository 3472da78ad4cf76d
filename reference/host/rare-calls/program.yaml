description: CUDA_VISIBLE_DEVICES and CUDA_LAUNCH_BLOCKING, printf of single bytes, an aligned malloc, a graph's drawing and rare queries
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
