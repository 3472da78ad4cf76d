description: im2col loads, prefetches, stores and sums, of one to three spatial dimensions
module: kernel.ptx
buffers:
  src: {type: u32, count: 8192, iota: [1, 1]}
  rank3: {type: u32, count: 512}
  padded: {type: u32, count: 512}
  uneven: {type: u32, count: 512}
  beyond: {type: u32, count: 512}
  strided: {type: u32, count: 512}
  swizzled: {type: u32, count: 512}
  rank5: {type: u32, count: 512}
  interleaved: {type: u32, count: 512}
  store3: {type: u32, count: 160, constant: 7}
  store4: {type: u32, count: 480, constant: 7}
  sum5: {type: u32, count: 216, constant: 7}
tensorMaps:
  rank3_map: {buffer: src, size: [8, 5, 4], im2col: {lowerCorner: [-1], upperCorner: [-1], channels: 4, pixels: 20}}
  padded_map: {buffer: src, size: [8, 5, 4, 3], im2col: {lowerCorner: [-1, -1], upperCorner: [-1, -1], channels: 8, pixels: 40}}
  uneven_map: {buffer: src, size: [8, 5, 4, 3], im2col: {lowerCorner: [-1, 0], upperCorner: [-2, -1], channels: 4, pixels: 24}}
  beyond_map: {buffer: src, size: [8, 5, 4, 3], im2col: {lowerCorner: [1, 1], upperCorner: [2, 1], channels: 8, pixels: 30}, type: f32, outside: nan}
  strided_map: {buffer: src, size: [8, 5, 4, 6], im2col: {lowerCorner: [-1, -1], upperCorner: [-1, -1], channels: 4, pixels: 24}, elementStrides: [1, 2, 3, 2]}
  swizzled_map: {buffer: src, size: [16, 5, 4, 3], im2col: {lowerCorner: [0, 0], upperCorner: [0, 0], channels: 16, pixels: 16}, swizzleBytes: 128}
  rank5_map: {buffer: src, size: [8, 3, 3, 3, 2], im2col: {lowerCorner: [-1, 0, -1], upperCorner: [0, -1, -1], channels: 4, pixels: 40}}
  interleaved_map: {buffer: src, size: [6, 5, 4, 3], im2col: {lowerCorner: [-1, 0], upperCorner: [-1, -2], channels: 4, pixels: 24}, interleaveBytes: 16, strideBytes: [
      256, 2048, 8192]}
  store3_map: {buffer: store3, size: [8, 5, 4], im2col: {lowerCorner: [0], upperCorner: [0], channels: 4, pixels: 12}}
  store4_map: {buffer: store4, size: [8, 5, 4, 3], im2col: {lowerCorner: [1, 1], upperCorner: [-1, -1], channels: 8, pixels: 14}, swizzleBytes: 32}
  sum5_map: {buffer: sum5, size: [4, 3, 3, 3, 2], im2col: {lowerCorner: [0, 0, 0], upperCorner: [0, 0, 0], channels: 4, pixels: 20}, elementStrides: [1, 2, 1, 1,
      1]}
launches:
- kernel: load_column
  label: rank3
  grid: [1]
  block: [128]
  registers: 12
  args: [rank3_map, 3, [{s32: 4}, {s32: 2}, {s32: 1}, {s32: 0}, {s32: 0}, {s32: 1}, {s32: 0}, {s32: 0}], 320, rank3]
- kernel: load_column
  label: padded
  grid: [1]
  block: [128]
  registers: 12
  args: [padded_map, 4, [{s32: 0}, {s32: -1}, {s32: -1}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 2}, {s32: 0}], 1280, padded]
- kernel: load_column
  label: uneven
  grid: [1]
  block: [128]
  registers: 12
  args: [uneven_map, 4, [{s32: 4}, {s32: 1}, {s32: 1}, {s32: 1}, {s32: 0}, {s32: 2}, {s32: 1}, {s32: 0}], 384, uneven]
- kernel: load_column
  label: beyond
  grid: [1]
  block: [128]
  registers: 12
  args: [beyond_map, 4, [{s32: 4}, {s32: 1}, {s32: 1}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}], 960, beyond]
- kernel: load_column
  label: strided
  grid: [1]
  block: [128]
  registers: 12
  args: [strided_map, 4, [{s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 1}, {s32: 1}, {s32: 0}], 384, strided]
- kernel: load_column
  label: swizzled
  grid: [1]
  block: [128]
  registers: 12
  args: [swizzled_map, 4, [{s32: 0}, {s32: 3}, {s32: 2}, {s32: -1}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}], 1024, swizzled]
- kernel: load_column
  label: rank5
  grid: [1]
  block: [128]
  registers: 12
  args: [rank5_map, 5, [{s32: 0}, {s32: 1}, {s32: 1}, {s32: 1}, {s32: 0}, {s32: 0}, {s32: 1}, {s32: 2}], 640, rank5]
- kernel: load_column
  label: interleaved
  grid: [1]
  block: [128]
  registers: 12
  args: [interleaved_map, 4, [{s32: 1}, {s32: 1}, {s32: 2}, {s32: 0}, {s32: 0}, {s32: 1}, {s32: 0}, {s32: 0}], 384, interleaved]
- kernel: store_column
  label: store3
  grid: [1]
  block: [128]
  registers: 10
  args: [store3_map, 3, [{s32: 4}, {s32: 3}, {s32: 2}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}]]
- kernel: store_column
  label: store4
  grid: [1]
  block: [128]
  registers: 10
  args: [store4_map, 4, [{s32: 0}, {s32: 2}, {s32: 1}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}]]
- kernel: store_column
  label: sum5
  grid: [1]
  block: [128]
  registers: 10
  args: [sum5_map, 5, [{s32: 0}, {s32: 0}, {s32: 0}, {s32: 1}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}]]
outputs:
  rank3: {}
  padded: {}
  uneven: {}
  beyond: {}
  strided: {}
  swizzled: {}
  rank5: {}
  interleaved: {}
  store3: {}
  store4: {}
  sum5: {}
