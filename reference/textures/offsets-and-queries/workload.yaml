description: offsets in texels, depth comparison, the residency predicate, and the sizes of each shape
module: kernel.ptx
buffers:
  image: {type: f32, count: 120, uniform: [-1, 1], seed: 1}
  at: {type: f32, count: 1024, uniform: [-0.5, 1.5], seed: 2}
  wrapped: {type: f32, count: 256}
  clamped: {type: f32, count: 256}
  mirrored: {type: f32, count: 256}
  gathered: {type: f32, count: 1024}
  compared: {type: f32, count: 1024}
  memory: {type: u8, count: 40}
  lines: {type: u8, count: 210}
  planes: {type: u8, count: 310}
  volume: {type: u8, count: 272}
  cube: {type: u8, count: 480}
  cubes: {type: u8, count: 288}
  sizes: {type: s32, count: 72}
textures:
  wrapped_texture: {buffer: image, size: [12, 10], normalizedCoordinates: true, address: [wrap]}
  clamped_texture: {buffer: image, size: [12, 10], normalizedCoordinates: true, filter: linear}
  mirrored_texture: {buffer: image, size: [12, 10], normalizedCoordinates: true, filter: linear, address: [mirror]}
  gathered_texture: {buffer: image, size: [12, 10], normalizedCoordinates: true, address: [wrap]}
  compared_texture: {buffer: image, size: [12, 10], normalizedCoordinates: true, filter: linear}
  memory_texture: {buffer: memory, layout: linear, size: [40]}
  lines_texture: {buffer: lines, layout: layered, size: [40, 3], levels: 3, normalizedCoordinates: true}
  planes_texture: {buffer: planes, layout: layered, size: [20, 6, 2], levels: 3, normalizedCoordinates: true}
  volume_texture: {buffer: volume, size: [10, 6, 4], levels: 3, normalizedCoordinates: true}
  cube_texture: {buffer: cube, layout: cubemap, size: [8, 8], levels: 2, normalizedCoordinates: true}
  cubes_texture: {buffer: cubes, layout: layeredCubemap, size: [4, 4, 3], normalizedCoordinates: true}
launches:
- kernel: sample_shifted
  label: wrapped
  grid: [2]
  block: [128]
  registers: 12
  args: [wrapped_texture, at, wrapped]
- kernel: sample_shifted
  label: clamped
  grid: [2]
  block: [128]
  registers: 12
  args: [clamped_texture, at, clamped]
- kernel: sample_shifted
  label: mirrored
  grid: [2]
  block: [128]
  registers: 12
  args: [mirrored_texture, at, mirrored]
- kernel: gather_shifted
  label: gathered
  grid: [2]
  block: [128]
  registers: 14
  args: [gathered_texture, at, gathered]
- kernel: sample_compared
  label: compared
  grid: [2]
  block: [128]
  registers: 16
  args: [compared_texture, at, compared]
- kernel: query
  label: query
  grid: [1]
  block: [4, 6]
  registers: 14
  args: [memory_texture, lines_texture, planes_texture, volume_texture, cube_texture, cubes_texture, sizes]
outputs:
  wrapped: {}
  clamped: {}
  mirrored: {}
  gathered: {}
  compared: {}
  sizes: {}
