description: calls from a host function, stream attributes, odd arguments, and mapped memory that host and kernel both poll
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
