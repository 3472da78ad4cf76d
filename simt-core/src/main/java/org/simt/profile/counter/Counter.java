package org.simt.profile.counter;

/** Everything that a launch counts. */
public enum Counter {
  /** Times that a warp ran a program instruction, whatever its cost. */
  EXECUTIONS,
  /** Active lanes, summed over {@link #EXECUTIONS}. */
  ACTIVE_LANES,
  /** Machine instructions: issue slots. */
  WARP_INSTRUCTIONS,
  /** Active lanes, summed over machine instructions. */
  THREAD_INSTRUCTIONS,
  /** The part of {@link #THREAD_INSTRUCTIONS} whose guard was false. */
  GUARDED_OFF_THREAD_INSTRUCTIONS,

  WRITTEN_BRANCHES,
  WRITTEN_BRANCHES_DIVERGENT,
  MACHINE_BRANCHES,
  MACHINE_BRANCHES_DIVERGENT,
  /** Machine branches and exits. */
  BRANCH_INSTRUCTIONS,

  PIPE_ALU,
  PIPE_FMA,
  PIPE_FP16,
  PIPE_FP64,
  PIPE_XU,
  PIPE_LSU,
  PIPE_UNIFORM,
  PIPE_CBU,
  PIPE_ADU,
  PIPE_TENSOR,

  BLOCKS,
  WARPS,
  /** Grids that threads launched. */
  CHILD_LAUNCHES,
  /** Launches by threads that returned an error. */
  CHILD_LAUNCHES_REFUSED,
  /** Cycles in which an SM held a warp of the launch. */
  ACTIVE_CYCLES,
  /** Resident warps, summed over cycles. It equals issued plus stalled. */
  WARP_CYCLES,

  STALL_NOT_SELECTED,
  STALL_THROTTLED,
  STALL_WAIT,
  STALL_LONG_SCOREBOARD,
  STALL_SHORT_SCOREBOARD,
  STALL_MATH_PIPE_THROTTLE,
  STALL_LG_THROTTLE,
  STALL_MIO_THROTTLE,
  STALL_BARRIER,
  STALL_MEMBAR,
  STALL_BRANCH_RESOLVING,
  STALL_NO_INSTRUCTION,
  STALL_IMC_MISS,
  STALL_DRAIN,
  STALL_SLEEPING,

  GLOBAL_LOAD_REQUESTS,
  GLOBAL_STORE_REQUESTS,
  GLOBAL_ATOMIC_REQUESTS,
  GLOBAL_REDUCTION_REQUESTS,
  GLOBAL_LOAD_SECTORS,
  GLOBAL_STORE_SECTORS,
  GLOBAL_ATOMIC_SECTORS,
  GLOBAL_REDUCTION_SECTORS,
  /** The fewest sectors that could have held the bytes which loads asked for. */
  GLOBAL_LOAD_IDEAL_SECTORS,
  GLOBAL_STORE_IDEAL_SECTORS,
  GLOBAL_LOAD_SECTOR_HITS,
  LOCAL_LOAD_SECTORS,
  LOCAL_STORE_SECTORS,
  L1_SECTOR_HITS,
  L1_SECTOR_MISSES,
  L1_WAVEFRONTS,

  SHARED_LOADS,
  SHARED_STORES,
  SHARED_LOAD_WAVEFRONTS,
  SHARED_STORE_WAVEFRONTS,
  SHARED_LOAD_CONFLICTS,
  SHARED_STORE_CONFLICTS,

  L2_READ_SECTORS,
  L2_READ_SECTOR_HITS,
  L2_WRITE_SECTORS,
  L2_FABRIC_SECTORS,
  L2_SECTOR_HITS,
  L2_SECTOR_MISSES,
  DRAM_BYTES_READ,
  DRAM_BYTES_WRITTEN,

  /** Pages of unified memory that were touched while they were not on the GPU. */
  PAGE_FAULTS,
  /** What {@link #PAGE_FAULTS} brought over a link. */
  MIGRATED_BYTES,
  /** What was read or written in the memory of the host or of a peer, where it lies. */
  REMOTE_BYTES;

  static final int COUNT = values().length;
}
