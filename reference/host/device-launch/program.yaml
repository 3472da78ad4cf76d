description: kernels that launch kernels and allocate, under the limits that the host sets
sources: [main.cu]
flags: [-rdc=true]
args: []
status: 0
