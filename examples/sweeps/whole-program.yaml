description: a whole program on two GPUs, under two warp schedulers
workloads: ../programs/flood
gpus: [h100, t4]
schedulers: [gto, lrr]
metrics: [gpc__cycles_elapsed.max, simt__launches.sum]
