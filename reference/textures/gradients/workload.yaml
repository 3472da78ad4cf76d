description: the level of detail from gradients, and anisotropic filtering
module: kernel.ptx
buffers:
  line: {type: f32, count: 127, uniform: [0, 1], seed: 1}
  image: {type: f32, count: 4095, uniform: [0, 1], seed: 2}
  volume: {type: f32, count: 4681, uniform: [0, 1], seed: 3}
  faces: {type: f32, count: 8190, uniform: [0, 1], seed: 4}
  at: {type: f32, count: 3072, uniform: [-1, 1], seed: 5}
  one_dimension: {type: f32, count: 256}
  two_dimensions: {type: f32, count: 256}
  three_dimensions: {type: f32, count: 256}
  cube: {type: f32, count: 256}
  anisotropic_4: {type: f32, count: 256}
  anisotropic_16: {type: f32, count: 256}
textures:
  one_dimension_texture: {buffer: line, size: [64], levels: 7, address: [wrap], trilinearOptimization: false, normalizedCoordinates: true, filter: linear, levelFilter: linear}
  two_dimensions_texture: {buffer: image, size: [64, 48], levels: 7, address: [wrap], trilinearOptimization: false, normalizedCoordinates: true, filter: linear, levelFilter: linear}
  three_dimensions_texture: {buffer: volume, size: [16, 16, 16], levels: 5, address: [wrap], trilinearOptimization: false, normalizedCoordinates: true, filter: linear,
    levelFilter: linear}
  cube_texture: {buffer: faces, layout: cubemap, size: [32, 32], levels: 6, seamless: true, address: [wrap], trilinearOptimization: false, normalizedCoordinates: true,
    filter: linear, levelFilter: linear}
  anisotropic_4_texture: {buffer: image, size: [64, 48], levels: 7, address: [wrap], trilinearOptimization: false, normalizedCoordinates: true, filter: linear, levelFilter: linear,
    maxAnisotropy: 4}
  anisotropic_16_texture: {buffer: image, size: [64, 48], levels: 7, address: [wrap], trilinearOptimization: false, normalizedCoordinates: true, filter: linear, levelFilter: linear,
    maxAnisotropy: 16}
launches:
- kernel: gradient_1d
  label: one-dimension
  grid: [2]
  block: [128]
  registers: 18
  args: [one_dimension_texture, at, one_dimension]
- kernel: gradient_2d
  label: two-dimensions
  grid: [2]
  block: [128]
  registers: 18
  args: [two_dimensions_texture, at, two_dimensions]
- kernel: gradient_3d
  label: three-dimensions
  grid: [2]
  block: [128]
  registers: 32
  args: [three_dimensions_texture, at, three_dimensions]
- kernel: gradient_cube
  label: cube
  grid: [2]
  block: [128]
  registers: 32
  args: [cube_texture, at, cube]
- kernel: gradient_2d
  label: anisotropic-4
  grid: [2]
  block: [128]
  registers: 18
  args: [anisotropic_4_texture, at, anisotropic_4]
- kernel: gradient_2d
  label: anisotropic-16
  grid: [2]
  block: [128]
  registers: 18
  args: [anisotropic_16_texture, at, anisotropic_16]
outputs:
  one_dimension: {tolerance: 0.02}
  two_dimensions: {tolerance: 0.02}
  three_dimensions: {tolerance: 0.02}
  cube: {tolerance: 0.02}
  anisotropic_4: {tolerance: 0.1}
  anisotropic_16: {tolerance: 0.1}
