description: formatted stores, reductions, and a surface on a cubemap
module: kernel.ptx
buffers:
  integers: {type: s32, count: 256, uniform: [-400, 400], seed: 1}
  floats: {type: f32, count: 256, uniform: [-70000, 70000], seed: 2}
  bytes: {type: u8, count: 512, iota: [1, 1]}
  shorts: {type: s16, count: 256, iota: [1, 1]}
  halves: {type: f16, count: 256, iota: [1, 1]}
  sums: {type: s32, count: 16, iota: [1, 1]}
  signs: {type: s32, count: 16, iota: [1, 1]}
  sizes: {type: u32, count: 16, iota: [1, 1]}
  cube: {type: s32, count: 96, iota: [1, 1]}
surfaces:
  bytes_surface: {buffer: bytes, size: [128], channels: 4}
  shorts_surface: {buffer: shorts, size: [128], channels: 2}
  halves_surface: {buffer: halves, size: [128], channels: 2}
  sums_surface: {buffer: sums, size: [16]}
  signs_surface: {buffer: signs, size: [16]}
  sizes_surface: {buffer: sizes, size: [16]}
  cube_surface: {buffer: cube, layout: cubemap, size: [4, 4]}
launches:
- kernel: formatted
  label: formatted
  grid: [1]
  block: [128]
  registers: 12
  args: [bytes_surface, shorts_surface, halves_surface, integers, floats]
- kernel: reductions
  label: reductions
  grid: [1]
  block: [128]
  registers: 10
  args: [sums_surface, signs_surface, sizes_surface, integers]
- kernel: faces
  label: faces
  grid: [1]
  block: [4, 4, 6]
  registers: 9
  args: [cube_surface]
outputs:
  bytes: {}
  shorts: {}
  halves: {}
  sums: {}
  signs: {}
  sizes: {}
  cube: {}
