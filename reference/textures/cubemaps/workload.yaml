description: faces, edges and corners of cubemaps, seamless or not, layered and with levels
module: kernel.ptx
buffers:
  faces: {type: f32, count: 96, uniform: [-1, 1], seed: 1}
  colours: {type: u8, count: 96, uniform: [0, 256], seed: 2}
  cubes: {type: f32, count: 1530, uniform: [-1, 1], seed: 3}
  at: {type: f32, count: 1024, uniform: [-1, 1], seed: 4}
  diagonals: {type: f32, count: 1024, values: [1, 1, 1, -1, 1, 0.5, -1, -1, -1, 0, 1, -1, 0.25, 1, 0, 0, 0, -1, 0.5, 1, -1, 1, -1]}
  point: {type: f32, count: 256}
  ties: {type: f32, count: 256}
  clamped: {type: f32, count: 256}
  wrapped: {type: f32, count: 256}
  seamless: {type: f32, count: 256}
  seamless_u8: {type: f32, count: 1024}
  layered: {type: f32, count: 256}
  gathered: {type: f32, count: 1024}
textures:
  point_texture: {buffer: faces, layout: cubemap, size: [4, 4], normalizedCoordinates: true}
  ties_texture: {buffer: faces, layout: cubemap, size: [4, 4], normalizedCoordinates: true}
  clamped_texture: {buffer: faces, layout: cubemap, size: [4, 4], normalizedCoordinates: true, filter: linear}
  wrapped_texture: {buffer: faces, layout: cubemap, size: [4, 4], normalizedCoordinates: true, filter: linear, address: [wrap]}
  seamless_texture: {buffer: faces, layout: cubemap, size: [4, 4], normalizedCoordinates: true, filter: linear, seamless: true}
  seamless_u8_texture: {buffer: colours, layout: cubemap, size: [2, 2], normalizedCoordinates: true, filter: linear, read: normalized, channels: 4, seamless: true}
  layered_texture: {buffer: cubes, layout: layeredCubemap, size: [8, 8, 3], levels: 4, seamless: true, normalizedCoordinates: true, filter: linear, levelFilter: linear}
  gathered_texture: {buffer: faces, layout: cubemap, size: [4, 4], normalizedCoordinates: true, seamless: true}
launches:
- kernel: sample_cube
  label: point
  grid: [2]
  block: [128]
  registers: 14
  args: [point_texture, at, point]
- kernel: sample_cube
  label: ties
  grid: [2]
  block: [128]
  registers: 14
  args: [ties_texture, diagonals, ties]
- kernel: sample_cube
  label: clamped
  grid: [2]
  block: [128]
  registers: 14
  args: [clamped_texture, at, clamped]
- kernel: sample_cube
  label: wrapped
  grid: [2]
  block: [128]
  registers: 14
  args: [wrapped_texture, at, wrapped]
- kernel: sample_cube
  label: seamless
  grid: [2]
  block: [128]
  registers: 14
  args: [seamless_texture, at, seamless]
- kernel: sample_cube_float4
  label: seamless-u8
  grid: [2]
  block: [128]
  registers: 14
  args: [seamless_u8_texture, at, seamless_u8]
- kernel: sample_layer
  label: layered
  grid: [2]
  block: [128]
  registers: 18
  args: [layered_texture, at, layered]
- kernel: gather_cube
  label: gathered
  grid: [2]
  block: [128]
  registers: 14
  args: [gathered_texture, at, gathered]
outputs:
  point: {}
  ties: {}
  clamped: {}
  wrapped: {}
  seamless: {}
  seamless_u8: {}
  layered: {}
  gathered: {}
