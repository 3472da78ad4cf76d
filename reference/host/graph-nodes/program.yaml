description: graphs built from every kind of node, their queries, clones, updates that fail, disabled nodes and user objects
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
