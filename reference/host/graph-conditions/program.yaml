description: conditional nodes of each kind, and what a graph with one refuses
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
