description: the bandwidth of other blocks' shared memory, by who uses whose
module: kernel.ptx
buffers:
  out: {type: u32, count: 132}
launches:
- kernel: load
  label: load-of2-x2-by1
  grid: [2]
  cluster: [2]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 1, out]
- kernel: load
  label: load-of2-x2-first
  grid: [2]
  cluster: [2]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, -1, out]
- kernel: load
  label: load-of4-x4-by1
  grid: [4]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 1, out]
- kernel: load
  label: load-of4-x4-by2
  grid: [4]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 2, out]
- kernel: load
  label: load-of4-x120-by1
  grid: [120]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 1, out]
- kernel: load
  label: load-of4-x120-by2
  grid: [120]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 2, out]
- kernel: load
  label: load-of4-x120-all
  grid: [120]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 0, out]
- kernel: load
  label: load-of8-x8-by4
  grid: [8]
  cluster: [8]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 4, out]
- kernel: load
  label: load-of8-x8-all
  grid: [8]
  cluster: [8]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 0, out]
- kernel: load
  label: load-of8-x8-first
  grid: [8]
  cluster: [8]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [8, -1, out]
- kernel: load
  label: load-of8-x120-all
  grid: [120]
  cluster: [8]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 0, out]
- kernel: load
  label: load-of16-x16-by1
  grid: [16]
  cluster: [16]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 1, out]
- kernel: load
  label: load-of16-x16-by8
  grid: [16]
  cluster: [16]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 8, out]
- kernel: load
  label: load-of16-x16-all
  grid: [16]
  cluster: [16]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 19
  args: [24, 0, out]
- kernel: store
  label: store-of2-x2-by1
  grid: [2]
  cluster: [2]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 1, out]
- kernel: store
  label: store-of2-x2-first
  grid: [2]
  cluster: [2]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, -1, out]
- kernel: store
  label: store-of4-x4-by1
  grid: [4]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 1, out]
- kernel: store
  label: store-of4-x4-by2
  grid: [4]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 2, out]
- kernel: store
  label: store-of4-x120-by1
  grid: [120]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 1, out]
- kernel: store
  label: store-of4-x120-by2
  grid: [120]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 2, out]
- kernel: store
  label: store-of4-x120-all
  grid: [120]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 0, out]
- kernel: store
  label: store-of8-x8-by4
  grid: [8]
  cluster: [8]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 4, out]
- kernel: store
  label: store-of8-x8-all
  grid: [8]
  cluster: [8]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 0, out]
- kernel: store
  label: store-of8-x8-first
  grid: [8]
  cluster: [8]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [8, -1, out]
- kernel: store
  label: store-of8-x120-all
  grid: [120]
  cluster: [8]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 0, out]
- kernel: store
  label: store-of16-x16-by1
  grid: [16]
  cluster: [16]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 1, out]
- kernel: store
  label: store-of16-x16-by8
  grid: [16]
  cluster: [16]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 8, out]
- kernel: store
  label: store-of16-x16-all
  grid: [16]
  cluster: [16]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 20
  args: [24, 0, out]
- kernel: scatter
  label: scatter-of2-x2-by1
  grid: [2]
  cluster: [2]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 18
  args: [6, 1, out]
- kernel: scatter
  label: scatter-of4-x120-all
  grid: [120]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 18
  args: [6, 0, out]
- kernel: scatter
  label: scatter-of8-x8-first
  grid: [8]
  cluster: [8]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 18
  args: [2, -1, out]
- kernel: add
  label: add-of2-x2-by1
  grid: [2]
  cluster: [2]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 18
  args: [6, 1, out]
- kernel: add
  label: add-of4-x120-all
  grid: [120]
  cluster: [4]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 18
  args: [6, 0, out]
- kernel: add
  label: add-of8-x8-first
  grid: [8]
  cluster: [8]
  block: [1024]
  dynamicSharedBytes: 131072
  registers: 18
  args: [2, -1, out]
outputs: {}
