package org.simt.bench.exec.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.simt.bench.exec.channel.Pointer;
import org.simt.config.GpuConfig;
import org.simt.config.parameter.DeviceParameters;
import org.simt.config.parameter.Settings;
import org.simt.runtime.system.DeviceAttribute;

/** The structs that describe a GPU. */
final class DeviceStructs {
  private static final int NAME_BYTES = 256;
  private static final int FIRST_ATTRIBUTE_AT = 296;
  private static final int PROPERTIES_BYTES = 1032;

  /**
   * The attributes in {@code cudaDeviceProp}, in order. One with {@code :size} is a {@code size_t},
   * and one with {@code @12} or {@code @13} is only in that runtime's struct.
   */
  private static final String PROPERTIES =
      """
      MAX_SHARED_MEMORY_PER_BLOCK:size MAX_REGISTERS_PER_BLOCK WARP_SIZE MAX_PITCH:size
      MAX_THREADS_PER_BLOCK MAX_BLOCK_DIM_X MAX_BLOCK_DIM_Y MAX_BLOCK_DIM_Z MAX_GRID_DIM_X
      MAX_GRID_DIM_Y MAX_GRID_DIM_Z CLOCK_RATE@12 TOTAL_CONSTANT_MEMORY:size
      COMPUTE_CAPABILITY_MAJOR COMPUTE_CAPABILITY_MINOR TEXTURE_ALIGNMENT:size
      TEXTURE_PITCH_ALIGNMENT:size GPU_OVERLAP@12 MULTIPROCESSOR_COUNT KERNEL_EXEC_TIMEOUT@12
      INTEGRATED CAN_MAP_HOST_MEMORY COMPUTE_MODE@12 MAXIMUM_TEXTURE1D_WIDTH
      MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH MAXIMUM_TEXTURE1D_LINEAR_WIDTH@12 MAXIMUM_TEXTURE2D_WIDTH
      MAXIMUM_TEXTURE2D_HEIGHT MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT
      MAXIMUM_TEXTURE2D_LINEAR_WIDTH MAXIMUM_TEXTURE2D_LINEAR_HEIGHT MAXIMUM_TEXTURE2D_LINEAR_PITCH
      MAXIMUM_TEXTURE2D_GATHER_WIDTH MAXIMUM_TEXTURE2D_GATHER_HEIGHT MAXIMUM_TEXTURE3D_WIDTH
      MAXIMUM_TEXTURE3D_HEIGHT MAXIMUM_TEXTURE3D_DEPTH MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE
      MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE
      MAXIMUM_TEXTURECUBEMAP_WIDTH MAXIMUM_TEXTURE1D_LAYERED_WIDTH MAXIMUM_TEXTURE1D_LAYERED_LAYERS
      MAXIMUM_TEXTURE2D_LAYERED_WIDTH MAXIMUM_TEXTURE2D_LAYERED_HEIGHT
      MAXIMUM_TEXTURE2D_LAYERED_LAYERS MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH
      MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS MAXIMUM_SURFACE1D_WIDTH MAXIMUM_SURFACE2D_WIDTH
      MAXIMUM_SURFACE2D_HEIGHT MAXIMUM_SURFACE3D_WIDTH MAXIMUM_SURFACE3D_HEIGHT
      MAXIMUM_SURFACE3D_DEPTH MAXIMUM_SURFACE1D_LAYERED_WIDTH MAXIMUM_SURFACE1D_LAYERED_LAYERS
      MAXIMUM_SURFACE2D_LAYERED_WIDTH MAXIMUM_SURFACE2D_LAYERED_HEIGHT
      MAXIMUM_SURFACE2D_LAYERED_LAYERS MAXIMUM_SURFACECUBEMAP_WIDTH
      MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS
      SURFACE_ALIGNMENT:size CONCURRENT_KERNELS ECC_ENABLED PCI_BUS_ID PCI_DEVICE_ID PCI_DOMAIN_ID
      TCC_DRIVER ASYNC_ENGINE_COUNT UNIFIED_ADDRESSING MEMORY_CLOCK_RATE@12 GLOBAL_MEMORY_BUS_WIDTH
      L2_CACHE_SIZE MAX_PERSISTING_L2_CACHE_SIZE MAX_THREADS_PER_MULTIPROCESSOR
      STREAM_PRIORITIES_SUPPORTED GLOBAL_L1_CACHE_SUPPORTED LOCAL_L1_CACHE_SUPPORTED
      MAX_SHARED_MEMORY_PER_MULTIPROCESSOR:size MAX_REGISTERS_PER_MULTIPROCESSOR MANAGED_MEMORY
      MULTI_GPU_BOARD MULTI_GPU_BOARD_GROUP_ID HOST_NATIVE_ATOMIC_SUPPORTED
      SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO@12 PAGEABLE_MEMORY_ACCESS CONCURRENT_MANAGED_ACCESS
      COMPUTE_PREEMPTION_SUPPORTED CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM COOPERATIVE_LAUNCH
      COOPERATIVE_MULTI_DEVICE_LAUNCH@12 MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:size
      PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES DIRECT_MANAGED_MEM_ACCESS_FROM_HOST
      MAX_BLOCKS_PER_MULTIPROCESSOR MAX_ACCESS_POLICY_WINDOW_SIZE
      RESERVED_SHARED_MEMORY_PER_BLOCK:size HOST_REGISTER_SUPPORTED SPARSE_CUDA_ARRAY_SUPPORTED
      READ_ONLY_HOST_REGISTER_SUPPORTED TIMELINE_SEMAPHORE_INTEROP_SUPPORTED MEMORY_POOLS_SUPPORTED
      GPU_DIRECT_RDMA_SUPPORTED GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS GPU_DIRECT_RDMA_WRITES_ORDERING
      MEMPOOL_SUPPORTED_HANDLE_TYPES DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED IPC_EVENT_SUPPORTED
      CLUSTER_LAUNCH UNIFIED_FUNCTION_POINTERS NUMA_CONFIG@13 NUMA_ID@13 MPS_ENABLED@13
      HOST_NUMA_ID@13 GPU_PCI_DEVICE_ID@13 GPU_PCI_SUBSYSTEM_ID@13
      HOST_NUMA_MULTINODE_IPC_SUPPORTED@13
      """;

  /** Those of {@code CUdevprop}. */
  private static final String OLD_PROPERTIES =
      """
      MAX_THREADS_PER_BLOCK MAX_BLOCK_DIM_X MAX_BLOCK_DIM_Y MAX_BLOCK_DIM_Z MAX_GRID_DIM_X
      MAX_GRID_DIM_Y MAX_GRID_DIM_Z MAX_SHARED_MEMORY_PER_BLOCK TOTAL_CONSTANT_MEMORY WARP_SIZE
      MAX_PITCH MAX_REGISTERS_PER_BLOCK CLOCK_RATE TEXTURE_ALIGNMENT
      """;

  private static final Pattern FIELD = Pattern.compile("(\\w+)(:size)?(?:@(\\d+))?");

  private DeviceStructs() {}

  /** Returns a {@code cudaDeviceProp} up to its reserved end, which CUDA leaves as it was. */
  static ByteBuffer properties(GpuConfig config, int ordinal, int runtime) {
    Settings gpu = Settings.of(config.values());
    ByteBuffer struct = Pointer.buffer(PROPERTIES_BYTES);
    byte[] name = name(config).getBytes(UTF_8);
    struct.put(name, 0, Math.min(name.length, NAME_BYTES - 1));
    struct.position(NAME_BYTES).put(uuid(config, ordinal));
    struct
        .position(FIRST_ATTRIBUTE_AT - Long.BYTES)
        .putLong(gpu.get(DeviceParameters.MEMORY_BYTES));
    return fill(struct, PROPERTIES, gpu, ordinal, runtime);
  }

  static ByteBuffer oldProperties(Settings gpu, int ordinal) {
    return fill(Pointer.buffer(PROPERTIES_BYTES), OLD_PROPERTIES, gpu, ordinal, 0);
  }

  static String name(GpuConfig config) {
    return "NVIDIA " + config.name().toUpperCase(Locale.ROOT) + " (simt)";
  }

  /** Is the same in every run. */
  static ByteBuffer uuid(GpuConfig config, int ordinal) {
    UUID id = UUID.nameUUIDFromBytes((name(config) + ordinal).getBytes(UTF_8));
    return ByteBuffer.allocate(2 * Long.BYTES)
        .putLong(id.getMostSignificantBits())
        .putLong(id.getLeastSignificantBits())
        .flip();
  }

  private static ByteBuffer fill(
      ByteBuffer struct, String fields, Settings gpu, int ordinal, int runtime) {
    for (Matcher field = FIELD.matcher(fields); field.find(); ) {
      if (field.group(3) == null || Integer.parseInt(field.group(3)) == runtime) {
        int value = DeviceAttribute.valueOf(field.group(1)).of(gpu, ordinal);
        if (field.group(2) == null) {
          struct.putInt(value);
        } else {
          struct.position(struct.position() + struct.position() % Long.BYTES).putLong(value);
        }
      }
    }
    return struct.slice(0, struct.position());
  }
}
