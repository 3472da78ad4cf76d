package org.simt.config.parameter;

/** The host, the links to it and to peers, and unified memory. */
public final class SystemParameters {
  static final ParameterTable TABLE = new ParameterTable();

  public static final Parameter<Boolean> INTEGRATED =
      TABLE.flag("host.integrated", "whether the host shares the GPU's DRAM");
  public static final Parameter<Long> HOST_MEMORY_BYTES =
      TABLE.large("host.memoryBytes", "bytes", 1 << 20, 1L << 40, "pinned and unified memory");
  public static final Parameter<Double> SUBMIT_US =
      time("host.submitUs", "the host's work to queue a launch or a copy");
  public static final Parameter<Double> SYNCHRONIZE_US =
      time("host.synchronizeUs", "from the end of the work that the host waits for until it knows");
  public static final Parameter<Double> TOUCH_US =
      TABLE.real(
          "host.touchUs", "us", 0.001, 1000, "a read or write of a pinned array by the host");
  public static final Parameter<Integer> COPY_ENGINES =
      TABLE.integer(
          "link.copyEngines", "engines", 1, 3, "for uploads, for downloads, and for all the rest");
  public static final Parameter<Double> UPLOAD_GBPS =
      rate("link.uploadGbps", "from pinned memory to the GPU");
  public static final Parameter<Double> UPLOAD_LATENCY_US =
      time("link.uploadLatencyUs", "the least that a read of pinned memory takes");
  public static final Parameter<Double> DOWNLOAD_GBPS =
      rate("link.downloadGbps", "from the GPU to pinned memory");
  public static final Parameter<Double> DOWNLOAD_LATENCY_US =
      time("link.downloadLatencyUs", "the least that a write to pinned memory takes");
  public static final Parameter<Double> PAGEABLE_UPLOAD_GBPS =
      rate("pageable.uploadGbps", "how fast the driver stages a Java array for an upload");
  public static final Parameter<Double> PAGEABLE_DOWNLOAD_GBPS =
      rate("pageable.downloadGbps", "how fast the driver hands a download to a Java array");
  public static final Parameter<Double> PAGEABLE_DOWNLOAD_US =
      time("pageable.downloadLatencyUs", "the driver's own wait for a staged download");
  public static final Parameter<Integer> PEER_GBPS =
      TABLE.integer(
          "peer.gbps", "GB/s", 0, 100_000, "to or from all peers; at 0 they use the host's link");
  public static final Parameter<Double> PEER_LATENCY_US =
      time("peer.latencyUs", "the least that reaching a peer's memory takes");
  public static final Parameter<Integer> PAGE_BYTES =
      TABLE.powerOfTwo("unified.pageBytes", "bytes", 1 << 12, 1 << 21, "what one fault migrates");
  public static final Parameter<Double> FAULT_US =
      time("unified.faultUs", "from a kernel's fault until the driver turns to its page");
  public static final Parameter<Double> PAGE_US =
      time("unified.pageUs", "the driver's work on each page that faults, one at a time");

  private SystemParameters() {}

  private static Parameter<Double> time(String key, String meaning) {
    return TABLE.real(key, "us", 0, 1000, meaning);
  }

  private static Parameter<Double> rate(String key, String meaning) {
    return TABLE.real(key, "GB/s", 0.01, 100_000, meaning);
  }
}
