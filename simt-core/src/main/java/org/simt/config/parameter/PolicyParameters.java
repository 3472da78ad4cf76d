package org.simt.config.parameter;

import java.util.List;

/** The decisions that a user can replace, and the model of divergence. */
public final class PolicyParameters {
  static final ParameterTable TABLE = new ParameterTable();

  public static final Parameter<String> WARP_SCHEDULER =
      TABLE.policy("policy.warpScheduler", "chooses which ready warp a sub-core issues");
  public static final Parameter<String> BLOCK_PLACEMENT =
      TABLE.policy("policy.blockPlacement", "chooses the SM for the next block");
  public static final Parameter<String> L1_REPLACEMENT =
      TABLE.policy("policy.l1Replacement", "chooses the line that L1 evicts");
  public static final Parameter<String> L2_REPLACEMENT =
      TABLE.policy("policy.l2Replacement", "chooses the line that L2 evicts");
  public static final Parameter<String> DRAM_SCHEDULER =
      TABLE.policy("policy.dramScheduler", "chooses which queued request a DRAM channel serves");
  public static final Parameter<String> RECONVERGENCE =
      TABLE.choice(
          "policy.reconvergence",
          List.of("independent", "stack"),
          "whether the paths of a diverged warp may yield to each other, as they do since Volta");

  private PolicyParameters() {}
}
