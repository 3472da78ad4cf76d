description: the driver API's allocations, fills, 2D and 3D copies, pointer attributes, libraries and waits on values
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
