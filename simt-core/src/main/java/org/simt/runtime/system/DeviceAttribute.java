package org.simt.runtime.system;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.simt.config.parameter.DeviceParameters;
import org.simt.config.parameter.MemoryParameters;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SmParameters;
import org.simt.config.parameter.SystemParameters;
import org.simt.execute.warp.Lanes;
import org.simt.runtime.launch.LaunchShape;

/**
 * What {@code cudaDeviceGetAttribute} tells of a GPU, with the names and numbers of cuda.h. A value
 * that no parameter decides is an H100's (reference/host/device-attributes). The ways to share
 * memory with other processes and devices read as absent, since simt has none.
 */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
public enum DeviceAttribute {
  MAX_THREADS_PER_BLOCK(1, gpu -> gpu.get(DeviceParameters.MAX_BLOCK_THREADS)),
  MAX_BLOCK_DIM_X(2, LaunchShape.MOST_THREADS_IN_X_OR_Y),
  MAX_BLOCK_DIM_Y(3, LaunchShape.MOST_THREADS_IN_X_OR_Y),
  MAX_BLOCK_DIM_Z(4, LaunchShape.MOST_THREADS_IN_Z),
  MAX_GRID_DIM_X(5, Integer.MAX_VALUE),
  MAX_GRID_DIM_Y(6, LaunchShape.MOST_BLOCKS_IN_Y_OR_Z),
  MAX_GRID_DIM_Z(7, LaunchShape.MOST_BLOCKS_IN_Y_OR_Z),
  MAX_SHARED_MEMORY_PER_BLOCK(8, gpu -> Math.min(48 << 10, blockSharedBytes(gpu))),
  TOTAL_CONSTANT_MEMORY(9, 65536),
  WARP_SIZE(10, Lanes.COUNT),
  MAX_PITCH(11, Integer.MAX_VALUE),
  MAX_REGISTERS_PER_BLOCK(12, gpu -> gpu.get(DeviceParameters.REGISTERS)),
  CLOCK_RATE(13, gpu -> (int) (1000 * gpu.get(DeviceParameters.SM_CLOCK_MHZ))),
  TEXTURE_ALIGNMENT(14, 512),
  GPU_OVERLAP(15, 1),
  MULTIPROCESSOR_COUNT(16, gpu -> gpu.get(DeviceParameters.SM_COUNT)),
  KERNEL_EXEC_TIMEOUT(17, 0),
  INTEGRATED(18, gpu -> gpu.get(SystemParameters.INTEGRATED) ? 1 : 0),
  CAN_MAP_HOST_MEMORY(19, 1),
  COMPUTE_MODE(20, 0),
  MAXIMUM_TEXTURE1D_WIDTH(21, 131072),
  MAXIMUM_TEXTURE2D_WIDTH(22, 131072),
  MAXIMUM_TEXTURE2D_HEIGHT(23, 65536),
  MAXIMUM_TEXTURE3D_WIDTH(24, 16384),
  MAXIMUM_TEXTURE3D_HEIGHT(25, 16384),
  MAXIMUM_TEXTURE3D_DEPTH(26, 16384),
  MAXIMUM_TEXTURE2D_LAYERED_WIDTH(27, 32768),
  MAXIMUM_TEXTURE2D_LAYERED_HEIGHT(28, 32768),
  MAXIMUM_TEXTURE2D_LAYERED_LAYERS(29, 2048),
  SURFACE_ALIGNMENT(30, 512),
  CONCURRENT_KERNELS(31, 1),
  ECC_ENABLED(32, 1),
  PCI_BUS_ID(33, 1),
  PCI_DEVICE_ID(34, 0),
  TCC_DRIVER(35, 0),
  MEMORY_CLOCK_RATE(36, gpu -> (int) (1000 * gpu.get(MemoryParameters.DRAM_CLOCK_MHZ))),
  GLOBAL_MEMORY_BUS_WIDTH(37, gpu -> gpu.get(MemoryParameters.DRAM_BUS_BITS)),
  L2_CACHE_SIZE(38, gpu -> gpu.get(MemoryParameters.L2_BYTES)),
  MAX_THREADS_PER_MULTIPROCESSOR(39, gpu -> gpu.get(DeviceParameters.MAX_WARPS) * Lanes.COUNT),
  ASYNC_ENGINE_COUNT(40, gpu -> gpu.get(SystemParameters.COPY_ENGINES)),
  UNIFIED_ADDRESSING(41, 1),
  MAXIMUM_TEXTURE1D_LAYERED_WIDTH(42, 32768),
  MAXIMUM_TEXTURE1D_LAYERED_LAYERS(43, 2048),
  CAN_TEX2D_GATHER(44, 1),
  MAXIMUM_TEXTURE2D_GATHER_WIDTH(45, 32768),
  MAXIMUM_TEXTURE2D_GATHER_HEIGHT(46, 32768),
  MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE(47, 8192),
  MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE(48, 8192),
  MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE(49, 32768),
  PCI_DOMAIN_ID(50, 0),
  TEXTURE_PITCH_ALIGNMENT(51, 32),
  MAXIMUM_TEXTURECUBEMAP_WIDTH(52, 32768),
  MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH(53, 32768),
  MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS(54, 2046),
  MAXIMUM_SURFACE1D_WIDTH(55, 32768),
  MAXIMUM_SURFACE2D_WIDTH(56, 131072),
  MAXIMUM_SURFACE2D_HEIGHT(57, 65536),
  MAXIMUM_SURFACE3D_WIDTH(58, 16384),
  MAXIMUM_SURFACE3D_HEIGHT(59, 16384),
  MAXIMUM_SURFACE3D_DEPTH(60, 16384),
  MAXIMUM_SURFACE1D_LAYERED_WIDTH(61, 32768),
  MAXIMUM_SURFACE1D_LAYERED_LAYERS(62, 2048),
  MAXIMUM_SURFACE2D_LAYERED_WIDTH(63, 32768),
  MAXIMUM_SURFACE2D_LAYERED_HEIGHT(64, 32768),
  MAXIMUM_SURFACE2D_LAYERED_LAYERS(65, 2048),
  MAXIMUM_SURFACECUBEMAP_WIDTH(66, 32768),
  MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH(67, 32768),
  MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS(68, 2046),
  MAXIMUM_TEXTURE1D_LINEAR_WIDTH(69, 268435456),
  MAXIMUM_TEXTURE2D_LINEAR_WIDTH(70, 131072),
  MAXIMUM_TEXTURE2D_LINEAR_HEIGHT(71, 65000),
  MAXIMUM_TEXTURE2D_LINEAR_PITCH(72, 2097120),
  MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH(73, 32768),
  MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT(74, 32768),
  COMPUTE_CAPABILITY_MAJOR(75, gpu -> DeviceParameters.capability(gpu) / 10),
  COMPUTE_CAPABILITY_MINOR(76, gpu -> DeviceParameters.capability(gpu) % 10),
  MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH(77, 32768),
  STREAM_PRIORITIES_SUPPORTED(78, 1),
  GLOBAL_L1_CACHE_SUPPORTED(79, 1),
  LOCAL_L1_CACHE_SUPPORTED(80, 1),
  MAX_SHARED_MEMORY_PER_MULTIPROCESSOR(81, gpu -> gpu.get(DeviceParameters.SHARED_BYTES)),
  MAX_REGISTERS_PER_MULTIPROCESSOR(82, gpu -> gpu.get(DeviceParameters.REGISTERS)),
  MANAGED_MEMORY(83, 1),
  MULTI_GPU_BOARD(84, 0),
  MULTI_GPU_BOARD_GROUP_ID(85, 0),
  HOST_NATIVE_ATOMIC_SUPPORTED(86, 0),
  SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO(87, DeviceAttribute::singleToDoubleRatio),
  PAGEABLE_MEMORY_ACCESS(88, 0),
  CONCURRENT_MANAGED_ACCESS(89, 1),
  COMPUTE_PREEMPTION_SUPPORTED(90, 1),
  CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM(91, 1),
  CAN_USE_STREAM_MEM_OPS_V1(92, 0),
  CAN_USE_64_BIT_STREAM_MEM_OPS_V1(93, 0),
  CAN_USE_STREAM_WAIT_VALUE_NOR_V1(94, 0),
  COOPERATIVE_LAUNCH(95, 1),
  COOPERATIVE_MULTI_DEVICE_LAUNCH(96, 0),
  MAX_SHARED_MEMORY_PER_BLOCK_OPTIN(97, DeviceAttribute::blockSharedBytes),
  CAN_FLUSH_REMOTE_WRITES(98, 0),
  HOST_REGISTER_SUPPORTED(99, 1),
  PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES(100, 0),
  DIRECT_MANAGED_MEM_ACCESS_FROM_HOST(101, 0),
  VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED(102, 1),
  HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED(103, 0),
  HANDLE_TYPE_WIN32_HANDLE_SUPPORTED(104, 0),
  HANDLE_TYPE_WIN32_KMT_HANDLE_SUPPORTED(105, 0),
  MAX_BLOCKS_PER_MULTIPROCESSOR(106, gpu -> gpu.get(DeviceParameters.MAX_BLOCKS)),
  GENERIC_COMPRESSION_SUPPORTED(107, since(80, 1)),
  MAX_PERSISTING_L2_CACHE_SIZE(
      108,
      gpu ->
          DeviceParameters.capability(gpu) < 80 ? 0 : gpu.get(MemoryParameters.L2_BYTES) / 8 * 5),
  MAX_ACCESS_POLICY_WINDOW_SIZE(109, since(80, 128 << 20)),
  GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED(110, 0),
  RESERVED_SHARED_MEMORY_PER_BLOCK(111, gpu -> gpu.get(DeviceParameters.RESERVED_SHARED_BYTES)),
  SPARSE_CUDA_ARRAY_SUPPORTED(112, 1),
  READ_ONLY_HOST_REGISTER_SUPPORTED(113, 1),
  TIMELINE_SEMAPHORE_INTEROP_SUPPORTED(114, 0),
  MEMORY_POOLS_SUPPORTED(115, 1),
  GPU_DIRECT_RDMA_SUPPORTED(116, 0),
  GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS(117, 0),
  GPU_DIRECT_RDMA_WRITES_ORDERING(118, 0),
  MEMPOOL_SUPPORTED_HANDLE_TYPES(119, 0),
  CLUSTER_LAUNCH(120, since(90, 1)),
  DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED(121, 1),
  CAN_USE_64_BIT_STREAM_MEM_OPS(122, 1),
  CAN_USE_STREAM_WAIT_VALUE_NOR(123, 1),
  DMA_BUF_SUPPORTED(124, 0),
  IPC_EVENT_SUPPORTED(125, 0),
  MEM_SYNC_DOMAIN_COUNT(126, gpu -> DeviceParameters.capability(gpu) < 90 ? 1 : 4),
  TENSOR_MAP_ACCESS_SUPPORTED(127, since(90, 1)),
  HANDLE_TYPE_FABRIC_SUPPORTED(128, 0),
  UNIFIED_FUNCTION_POINTERS(129, since(90, 1)),
  NUMA_CONFIG(130, 0),
  NUMA_ID(131, -1),
  MULTICAST_SUPPORTED(132, 0),
  MPS_ENABLED(133, 0),
  HOST_NUMA_ID(134, 0),
  D3D12_CIG_SUPPORTED(135, 0),
  MEM_DECOMPRESS_ALGORITHM_MASK(136, 0),
  MEM_DECOMPRESS_MAXIMUM_LENGTH(137, 0),
  VULKAN_CIG_SUPPORTED(138, 0),
  GPU_PCI_DEVICE_ID(139, 0),
  GPU_PCI_SUBSYSTEM_ID(140, 0),
  HOST_NUMA_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED(141, 0),
  HOST_NUMA_MEMORY_POOLS_SUPPORTED(142, 1),
  HOST_NUMA_MULTINODE_IPC_SUPPORTED(143, 0),
  HOST_MEMORY_POOLS_SUPPORTED(144, 1),
  HOST_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED(145, 0),
  HOST_ALLOC_DMA_BUF_SUPPORTED(146, 0),
  ONLY_PARTIAL_HOST_NATIVE_ATOMIC_SUPPORTED(147, 0);

  private static final Map<Integer, DeviceAttribute> NUMBERED =
      Arrays.stream(values()).collect(Collectors.toMap(each -> each.number, each -> each));

  private final int number;
  private final ToIntFunction<Settings> value;

  DeviceAttribute(int number, int value) {
    this(number, gpu -> value);
  }

  DeviceAttribute(int number, ToIntFunction<Settings> value) {
    this.number = number;
    this.value = value;
  }

  public static Optional<DeviceAttribute> numbered(int number) {
    return Optional.ofNullable(NUMBERED.get(number));
  }

  /** Returns its value for one of a machine's GPUs, each of which is on a PCI bus of its own. */
  public int of(Settings gpu, int ordinal) {
    return value.applyAsInt(gpu) + (this == PCI_BUS_ID ? ordinal : 0);
  }

  private static ToIntFunction<Settings> since(int capability, int value) {
    return gpu -> DeviceParameters.capability(gpu) < capability ? 0 : value;
  }

  private static int blockSharedBytes(Settings gpu) {
    return gpu.get(DeviceParameters.SHARED_BYTES) - gpu.get(DeviceParameters.RESERVED_SHARED_BYTES);
  }

  private static int singleToDoubleRatio(Settings gpu) {
    int lanes = gpu.get(SmParameters.FP32_LANES) * gpu.get(SmParameters.FP64_INTERVAL);
    return Math.max(1, lanes / Lanes.COUNT);
  }
}
