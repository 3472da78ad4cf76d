package org.simt.config.parameter;

/** The network within a GPC, over which the blocks of a cluster reach each other. */
public final class SmToSmParameters {
  static final ParameterTable TABLE = new ParameterTable();

  public static final Parameter<Integer> LOAD_CYCLES =
      cycles("loadCycles", "from a load of another block's shared memory to its result");
  public static final Parameter<Integer> SIGNAL_CYCLES =
      cycles("signalCycles", "for an arrival or a count of bytes to reach another's mbarrier");
  public static final Parameter<Integer> BARRIER_CYCLES =
      cycles("barrierCycles", "from the last arrival at a cluster's barrier to its release");
  public static final Parameter<Double> FLIT_CYCLES =
      TABLE.real("cluster.flitCycles", "cycles", 0, 100, "for an SM to send a sector or a request");
  public static final Parameter<Double> RECEIVE_CYCLES =
      TABLE.real("cluster.receiveCycles", "cycles", 0, 100, "for an SM to take one in");
  public static final Parameter<Double> SWITCH_FLITS =
      TABLE.real(
          "cluster.switchFlits", "flits", 0.1, 1000, "that pass between a GPC's TPCs in a cycle");

  private SmToSmParameters() {}

  private static Parameter<Integer> cycles(String name, String meaning) {
    return TABLE.integer("cluster." + name, "cycles", 1, 4096, meaning);
  }
}
