description: the name and text of every error code of both APIs
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
