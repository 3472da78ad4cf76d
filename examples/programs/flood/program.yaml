description: breadth-first search of a grid, one launch a level
sources: [main.cu]
args: [47]
