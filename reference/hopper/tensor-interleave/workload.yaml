description: tensor loads and stores of layouts with 16 or 32 bytes of channels interleaved
module: kernel.ptx
buffers:
  src: {type: u32, count: 32768, iota: [1, 1]}
  rank3: {type: u32, count: 512}
  rank4: {type: u32, count: 512}
  rank5: {type: u32, count: 512}
  edges: {type: u32, count: 512}
  strided: {type: u32, count: 512}
  swizzle64: {type: u32, count: 512}
  swizzle128: {type: u32, count: 512}
  stored: {type: u32, count: 4096, constant: 7}
tensorMaps:
  rank3_map: {buffer: src, size: [6, 5, 4], box: [4, 2, 2], strideBytes: [256, 2048], interleaveBytes: 16}
  rank4_map: {buffer: src, size: [6, 5, 4, 3], box: [4, 3, 2, 2], strideBytes: [256, 2048, 8192], interleaveBytes: 32, swizzleBytes: 32}
  rank5_map: {buffer: src, size: [6, 5, 4, 3, 3], box: [4, 2, 3, 2, 2], strideBytes: [256, 2048, 8192, 32768], interleaveBytes: 16}
  edges_map: {buffer: src, size: [6, 5, 4, 3], box: [8, 3, 1, 2], strideBytes: [256, 2048, 8192], interleaveBytes: 16}
  strided_map: {buffer: src, size: [8, 5, 4, 3], box: [8, 4, 1, 3], strideBytes: [256, 2048, 8192], interleaveBytes: 16, elementStrides: [3, 2, 1, 2]}
  swizzle64_map: {buffer: src, size: [8, 5, 4, 3], box: [4, 5, 1, 2], strideBytes: [256, 2048, 8192], interleaveBytes: 16, swizzleBytes: 64}
  swizzle128_map: {buffer: src, size: [8, 5, 4, 3], box: [12, 4, 1, 2], strideBytes: [256, 2048, 8192], interleaveBytes: 16, swizzleBytes: 128}
  stored_map: {buffer: stored, size: [6, 5, 4, 2], box: [4, 3, 1, 2], strideBytes: [256, 2048, 8192], interleaveBytes: 32, swizzleBytes: 32}
launches:
- kernel: load_box
  label: rank3
  grid: [1]
  block: [128]
  registers: 12
  args: [rank3_map, 3, [{s32: 1}, {s32: 2}, {s32: 1}, {s32: 0}, {s32: 0}], 128, rank3]
- kernel: load_box
  label: rank4
  grid: [1]
  block: [128]
  registers: 12
  args: [rank4_map, 4, [{s32: 1}, {s32: 1}, {s32: 1}, {s32: 1}, {s32: 0}], 768, rank4]
- kernel: load_box
  label: rank5
  grid: [1]
  block: [128]
  registers: 12
  args: [rank5_map, 5, [{s32: 1}, {s32: 1}, {s32: 1}, {s32: 1}, {s32: 0}], 768, rank5]
- kernel: load_box
  label: edges
  grid: [1]
  block: [128]
  registers: 12
  args: [edges_map, 4, [{s32: -1}, {s32: 3}, {s32: 2}, {s32: 2}, {s32: 0}], 768, edges]
- kernel: load_box
  label: strided
  grid: [1]
  block: [128]
  registers: 12
  args: [strided_map, 4, [{s32: 1}, {s32: 0}, {s32: 1}, {s32: 0}, {s32: 0}], 192, strided]
- kernel: load_box
  label: swizzle64
  grid: [1]
  block: [128]
  registers: 12
  args: [swizzle64_map, 4, [{s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}], 640, swizzle64]
- kernel: load_box
  label: swizzle128
  grid: [1]
  block: [128]
  registers: 12
  args: [swizzle128_map, 4, [{s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}, {s32: 0}], 1536, swizzle128]
- kernel: store_box
  label: stored
  grid: [1]
  block: [128]
  registers: 10
  args: [stored_map, [{s32: 4}, {s32: 3}, {s32: 1}, {s32: 0}, {s32: 0}]]
outputs:
  rank3: {}
  rank4: {}
  rank5: {}
  edges: {}
  strided: {}
  swizzle64: {}
  swizzle128: {}
  stored: {}
