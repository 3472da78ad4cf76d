description: breadth-first search of a grid, one launch a level
sources: [main.cu]
flags: [-lineinfo]
args: [47]
