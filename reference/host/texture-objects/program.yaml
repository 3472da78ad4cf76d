description: what a texture or a surface object may be made of, and resource views
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
