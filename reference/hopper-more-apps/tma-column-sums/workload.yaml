description: the column sums of a matrix, which arrives by bulk loads and leaves by bulk reductions
module: kernel.ptx
buffers:
  matrix: {type: s32, count: 10485760, uniform: [-1000, 1000], seed: 1}
  totals: {type: s32, count: 4096}
launches:
- kernel: column_sums
  grid: [8, 40]
  block: [128]
  registers: 28
  args: [matrix, totals, 1024]
outputs:
  totals: {}
