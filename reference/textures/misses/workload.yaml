description: textures and surfaces that miss in L1, on one SM and on the chip
module: kernel.ptx
buffers:
  image: {type: f32, count: 1048576, values: [1, 2, 3, 5, 8, 13, 21]}
  memory: {type: f32, count: 1048576, values: [1, 2, 3, 5, 8, 13, 21]}
  plain: {type: f32, count: 262144, values: [1, 2, 3, 5, 8, 13, 21]}
  result: {type: f32, count: 1048576}
  streamed: {type: f32, count: 1048576}
  one_point: {type: f32, count: 1024}
  one_bilinear: {type: f32, count: 1024}
  one_fetch: {type: f32, count: 1024}
  one_surface: {type: f32, count: 1024}
  one_mixed: {type: f32, count: 256}
textures:
  point: {buffer: image, size: [2048, 512]}
  bilinear: {buffer: image, size: [2048, 512], filter: linear}
  linear: {buffer: memory, layout: linear, size: [1048576]}
surfaces:
  plain_surface: {buffer: plain, size: [2048, 128]}
  result_surface: {buffer: result, size: [2048, 512]}
launches:
- kernel: sample_rows
  label: one-point
  grid: [1]
  block: [1024]
  registers: 26
  args: [point, 64, one_point]
- kernel: sample_rows
  label: one-bilinear
  grid: [1]
  block: [1024]
  registers: 26
  args: [bilinear, 64, one_bilinear]
- kernel: fetch_rows
  label: one-fetch
  grid: [1]
  block: [1024]
  registers: 25
  args: [linear, 64, one_fetch]
- kernel: surface_rows
  label: one-surface
  grid: [1]
  block: [1024]
  registers: 26
  args: [plain_surface, 64, one_surface]
- kernel: mixed
  label: one-mixed
  grid: [1]
  block: [256]
  registers: 14
  args: [point, 64, one_mixed]
- kernel: stream
  label: stream
  grid: [4096]
  block: [256]
  registers: 10
  args: [linear, streamed]
- kernel: stencil
  label: stencil
  grid: [128, 32]
  block: [16, 16]
  registers: 18
  args: [point, result_surface]
outputs:
  one_point: {}
  one_bilinear: {}
  one_fetch: {}
  one_surface: {}
  one_mixed: {}
  streamed: {}
  result: {}
