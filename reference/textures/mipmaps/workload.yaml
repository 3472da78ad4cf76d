description: the choice of a mip level, the filter between levels, and the bias and clamps
module: kernel.ptx
buffers:
  image: {type: f32, count: 1013, uniform: [-1, 1], seed: 1}
  colours: {type: u8, count: 1364, uniform: [0, 256], seed: 2}
  line: {type: f16, count: 78, uniform: [-1, 1], seed: 3}
  volume: {type: f32, count: 781, uniform: [-1, 1], seed: 4}
  at: {type: f32, count: 1024, uniform: [-0.5, 1.5], seed: 5}
  nearest: {type: f32, count: 256}
  between: {type: f32, count: 256}
  trilinear: {type: f32, count: 256}
  biased: {type: f32, count: 256}
  plain: {type: f32, count: 256}
  narrowed: {type: f32, count: 256}
  trilinear_u8: {type: f32, count: 1024}
  halves_1d: {type: f32, count: 256}
  three_dimensions: {type: f32, count: 256}
  fetched: {type: f32, count: 256}
textures:
  nearest_texture: {buffer: image, size: [37, 21], levels: 6, address: [wrap], normalizedCoordinates: true}
  between_texture: {buffer: image, size: [37, 21], levels: 6, address: [wrap], normalizedCoordinates: true, levelFilter: linear}
  trilinear_texture: {buffer: image, size: [37, 21], levels: 6, address: [wrap], normalizedCoordinates: true, filter: linear, levelFilter: linear}
  biased_texture: {buffer: image, size: [37, 21], levels: 6, address: [wrap], normalizedCoordinates: true, filter: linear, levelFilter: linear, levelBias: 0.7, levelRange: [
      1.3, 4.6]}
  plain_texture: {buffer: image, size: [37, 21], levels: 6, address: [wrap], normalizedCoordinates: true, filter: linear, levelFilter: linear, levelBias: 2, levelRange: [
      1.3, 4.6]}
  narrowed_texture: {buffer: image, size: [37, 21], levels: 6, address: [wrap], normalizedCoordinates: true, filter: linear, levelFilter: linear, maxAnisotropy: 8}
  trilinear_u8_texture: {buffer: colours, size: [16, 16], levels: 5, address: [mirror], normalizedCoordinates: true, filter: linear, levelFilter: linear, read: normalized,
    channels: 4}
  halves_1d_texture: {buffer: line, size: [40], levels: 6, normalizedCoordinates: true, filter: linear, levelFilter: linear}
  three_dimensions_texture: {buffer: volume, size: [13, 9, 6], levels: 4, address: [border], normalizedCoordinates: true, filter: linear, levelFilter: linear}
  fetched_texture: {buffer: image, size: [37, 21], levels: 6, address: [wrap], normalizedCoordinates: true}
launches:
- kernel: level_2d
  label: nearest
  grid: [2]
  block: [128]
  registers: 14
  args: [nearest_texture, at, nearest]
- kernel: level_2d
  label: between
  grid: [2]
  block: [128]
  registers: 14
  args: [between_texture, at, between]
- kernel: level_2d
  label: trilinear
  grid: [2]
  block: [128]
  registers: 14
  args: [trilinear_texture, at, trilinear]
- kernel: level_2d
  label: biased
  grid: [2]
  block: [128]
  registers: 14
  args: [biased_texture, at, biased]
- kernel: no_level
  label: plain
  grid: [2]
  block: [128]
  registers: 12
  args: [plain_texture, at, plain]
- kernel: level_2d
  label: narrowed
  grid: [2]
  block: [128]
  registers: 14
  args: [narrowed_texture, at, narrowed]
- kernel: level_2d_float4
  label: trilinear-u8
  grid: [2]
  block: [128]
  registers: 14
  args: [trilinear_u8_texture, at, trilinear_u8]
- kernel: level_1d
  label: halves-1d
  grid: [2]
  block: [128]
  registers: 12
  args: [halves_1d_texture, at, halves_1d]
- kernel: level_3d
  label: three-dimensions
  grid: [2]
  block: [128]
  registers: 14
  args: [three_dimensions_texture, at, three_dimensions]
- kernel: fetch_level
  label: fetched
  grid: [2]
  block: [128]
  registers: 12
  args: [fetched_texture, at, fetched]
outputs:
  nearest: {}
  between: {}
  trilinear: {}
  biased: {}
  plain: {}
  narrowed: {}
  trilinear_u8: {}
  halves_1d: {}
  three_dimensions: {}
  fetched: {}
