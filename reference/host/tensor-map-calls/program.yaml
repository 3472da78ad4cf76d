description: the driver's three tensor map functions with good and bad arguments, an im2col load, and maps in structs and in memory
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
