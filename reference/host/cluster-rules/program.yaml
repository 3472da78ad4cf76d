description: which clusters a launch, a graph's node or a child grid may have, the functions' attributes, and the occupancy of clusters
sources: [main.cu]
flags: [-rdc=true]
args: []
status: 0
