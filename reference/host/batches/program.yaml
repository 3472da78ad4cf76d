description: batches of copies, stream values and prefetches, and events of a whole context
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
