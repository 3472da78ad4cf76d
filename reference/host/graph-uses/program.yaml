description: graphs as applications use them, for timing, recapture and update, on the default streams, and with a fault inside
sources: [main.cu]
flags: [-lcuda]
args: []
status: 0
