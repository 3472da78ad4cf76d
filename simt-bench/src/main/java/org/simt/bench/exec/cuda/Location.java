package org.simt.bench.exec.cuda;

/** {@code cudaMemLocation}: a GPU, the host, or a NUMA node of the host. */
public record Location(int type, int id) {
  private static final int DEVICE = 1;
  private static final int ANY_HOST = 2;
  private static final int NUMA_NODE = 3;
  private static final int NEAREST_NUMA_NODE = 4;

  /** Their ids are {@code cudaInvalidDeviceId} and {@code cudaCpuDeviceId}. */
  public static final Location NONE = new Location(0, -2);

  public static final Location HOST = new Location(ANY_HOST, -1);

  /** Reads the struct as one word. */
  public static Location of(long struct) {
    int id = (int) (struct >> Integer.SIZE);
    return switch ((int) struct) {
      case DEVICE, NUMA_NODE -> new Location((int) struct, id);
      case ANY_HOST -> HOST;
      case NEAREST_NUMA_NODE -> new Location(NUMA_NODE, 0);
      default -> NONE;
    };
  }

  /** The place that CUDA 12 means by the number of a device. */
  public static Location ofDevice(int ordinal) {
    return ordinal == HOST.id ? HOST : new Location(DEVICE, ordinal);
  }

  public boolean isDevice() {
    return type == DEVICE;
  }

  /** Returns what CUDA 12 calls it. */
  public int ordinal() {
    return type == NUMA_NODE ? HOST.id : id;
  }

  /** Returns it, unless the machine has no such place. The host has one NUMA node. */
  public Location in(CudaProcess process) {
    int places = isDevice() ? process.driver().contexts().size() : 1;
    CudaError.INVALID_VALUE.unless(equals(HOST) || (id >= 0 && id < places));
    return this;
  }
}
