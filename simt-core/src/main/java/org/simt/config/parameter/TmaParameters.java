package org.simt.config.parameter;

/** Each SM's tensor memory accelerator, which makes bulk and tensor copies. */
public final class TmaParameters {
  static final ParameterTable TABLE = new ParameterTable();

  public static final Parameter<Integer> QUEUE =
      TABLE.integer(
          "tma.queueCopies", "copies", 1, 64, "that can be issued and not yet all requested");
  public static final Parameter<Double> LOAD_BYTES =
      TABLE.real(
          "tma.loadBytesPerCycle",
          "bytes",
          1,
          1024,
          "that an SM's bulk loads can bring in a cycle");
  public static final Parameter<Integer> ISSUE_CYCLES =
      cycles("issueCycles", "from the issue of a copy until it has read its uniform registers");
  public static final Parameter<Integer> FILL_CYCLES =
      cycles("fillCycles", "that a row outside its tensor takes in place of a trip to L2");
  public static final Parameter<Integer> FLUSH_CYCLES =
      cycles("flushCycles", "from a commit, or its stores' last request, to the end of its group");
  public static final Parameter<Integer> MAPS =
      TABLE.integer("tma.cachedMaps", "maps", 1, 1024, "tensor maps in the TMA's cache");
  public static final Parameter<Integer> MAP_MISS_CYCLES =
      cycles("mapMissCycles", "to fetch a tensor map from global or constant memory");
  public static final Parameter<Integer> PARAMETER_MISS_CYCLES =
      cycles("parameterMissCycles", "to fetch a tensor map that is a kernel's parameter");

  private TmaParameters() {}

  private static Parameter<Integer> cycles(String name, String meaning) {
    return TABLE.integer("tma." + name, "cycles", 0, 4096, meaning);
  }
}
