description: the time of a fence, by scope, by the warps and SMs that fence at once, and after a store
module: kernel.ptx
buffers:
  out: {type: u32, count: 270336}
launches:
- kernel: block
  label: block-1x32
  grid: [1]
  block: [32]
  registers: 8
  args: [64, 0, out]
- kernel: block
  label: block-1x1024
  grid: [1]
  block: [1024]
  registers: 8
  args: [64, 0, out]
- kernel: gpu
  label: gpu-1x32
  grid: [1]
  block: [32]
  registers: 8
  args: [64, 0, out]
- kernel: gpu
  label: gpu-1x128
  grid: [1]
  block: [128]
  registers: 8
  args: [64, 0, out]
- kernel: gpu
  label: gpu-1x1024
  grid: [1]
  block: [1024]
  registers: 8
  args: [64, 0, out]
- kernel: gpu
  label: gpu-16x32
  grid: [16]
  block: [32]
  registers: 8
  args: [64, 0, out]
- kernel: gpu
  label: gpu-132x32
  grid: [132]
  block: [32]
  registers: 8
  args: [64, 0, out]
- kernel: gpu
  label: gpu-132x256
  grid: [132]
  block: [256]
  registers: 8
  args: [64, 0, out]
- kernel: gpu
  label: gpu-264x1024
  grid: [264]
  block: [1024]
  registers: 8
  args: [16, 0, out]
- kernel: block
  label: block-1x32-stores
  grid: [1]
  block: [32]
  registers: 8
  args: [64, 1, out]
- kernel: block
  label: block-1x1024-stores
  grid: [1]
  block: [1024]
  registers: 8
  args: [64, 1, out]
- kernel: gpu
  label: gpu-1x32-stores
  grid: [1]
  block: [32]
  registers: 8
  args: [64, 1, out]
- kernel: gpu
  label: gpu-1x128-stores
  grid: [1]
  block: [128]
  registers: 8
  args: [64, 1, out]
- kernel: gpu
  label: gpu-1x1024-stores
  grid: [1]
  block: [1024]
  registers: 8
  args: [64, 1, out]
- kernel: gpu
  label: gpu-16x32-stores
  grid: [16]
  block: [32]
  registers: 8
  args: [64, 1, out]
- kernel: gpu
  label: gpu-132x32-stores
  grid: [132]
  block: [32]
  registers: 8
  args: [64, 1, out]
- kernel: gpu
  label: gpu-132x256-stores
  grid: [132]
  block: [256]
  registers: 8
  args: [64, 1, out]
- kernel: gpu
  label: gpu-264x1024-stores
  grid: [264]
  block: [1024]
  registers: 8
  args: [16, 1, out]
- kernel: cluster
  label: cluster-1x32
  grid: [1]
  block: [32]
  registers: 8
  args: [64, 0, out]
- kernel: sequential
  label: sequential-1x32
  grid: [1]
  block: [32]
  registers: 8
  args: [64, 0, out]
- kernel: sequential
  label: sequential-132x256-stores
  grid: [132]
  block: [256]
  registers: 8
  args: [64, 1, out]
- kernel: acquiring
  label: acquiring-1x32
  grid: [1]
  block: [32]
  registers: 10
  args: [64, 0, out]
- kernel: acquiring
  label: acquiring-132x256
  grid: [132]
  block: [256]
  registers: 10
  args: [64, 0, out]
- kernel: releasing
  label: releasing-1x32
  grid: [1]
  block: [32]
  registers: 10
  args: [64, 0, out]
outputs:
  out: {}
