package org.simt.runtime.system;

import static org.simt.config.parameter.DeviceParameters.MAX_BLOCKS;
import static org.simt.config.parameter.DeviceParameters.MAX_BLOCK_THREADS;
import static org.simt.config.parameter.DeviceParameters.MAX_WARPS;
import static org.simt.config.parameter.DeviceParameters.REGISTERS;
import static org.simt.config.parameter.DeviceParameters.RESERVED_SHARED_BYTES;
import static org.simt.config.parameter.DeviceParameters.SHARED_BYTES;
import static org.simt.config.parameter.DeviceParameters.SM_CLOCK_MHZ;
import static org.simt.config.parameter.DeviceParameters.SM_COUNT;

import java.util.OptionalInt;
import org.simt.config.parameter.DeviceParameters;
import org.simt.config.parameter.MemoryParameters;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SystemParameters;
import org.simt.execute.warp.Lanes;
import org.simt.runtime.launch.LaunchShape;

/** A GPU's parameters, as {@code cudaDeviceGetAttribute} gives them. */
final class DeviceAttributes {
  private static final int NOT_MODELLED = -1;

  private DeviceAttributes() {}

  /** The numbers are those of {@code cudaDeviceAttr} in CUDA's driver_types.h. */
  static OptionalInt of(Settings gpu, int attribute) {
    int blockSharedBytes = gpu.get(SHARED_BYTES) - gpu.get(RESERVED_SHARED_BYTES);
    int value =
        switch (attribute) {
          case 1 -> gpu.get(MAX_BLOCK_THREADS);
          case 2, 3 -> LaunchShape.MOST_THREADS_IN_X_OR_Y;
          case 4 -> LaunchShape.MOST_THREADS_IN_Z;
          case 5 -> Integer.MAX_VALUE; // MaxGridDimX
          case 6, 7 -> LaunchShape.MOST_BLOCKS_IN_Y_OR_Z;
          case 8 -> Math.min(48 << 10, blockSharedBytes); // MaxSharedMemoryPerBlock
          case 9 -> 64 << 10; // TotalConstantMemory
          case 10 -> Lanes.COUNT;
          case 12, 82 -> gpu.get(REGISTERS); // for a block, and for an SM
          case 13 -> (int) (1000 * gpu.get(SM_CLOCK_MHZ));
          case 16 -> gpu.get(SM_COUNT);
          case 36 -> (int) (1000 * gpu.get(MemoryParameters.DRAM_CLOCK_MHZ));
          case 37 -> gpu.get(MemoryParameters.DRAM_BUS_BITS);
          case 38 -> gpu.get(MemoryParameters.L2_BYTES);
          case 39 -> gpu.get(MAX_WARPS) * Lanes.COUNT;
          case 40 -> gpu.get(SystemParameters.COPY_ENGINES);
          case 75 -> DeviceParameters.capability(gpu) / 10;
          case 76 -> DeviceParameters.capability(gpu) % 10;
          case 81 -> gpu.get(SHARED_BYTES);
          case 97 -> blockSharedBytes; // MaxSharedMemoryPerBlockOptin
          case 106 -> gpu.get(MAX_BLOCKS);
          case 111 -> gpu.get(RESERVED_SHARED_BYTES);
          default -> NOT_MODELLED;
        };
    return value == NOT_MODELLED ? OptionalInt.empty() : OptionalInt.of(value);
  }
}
