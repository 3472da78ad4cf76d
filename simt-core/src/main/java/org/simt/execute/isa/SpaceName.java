package org.simt.execute.isa;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Space;

/** The modifiers that name a state space. */
public enum SpaceName {
  GLOBAL("global", Space.GLOBAL),
  SHARED("shared", Space.SHARED),
  SHARED_CTA("shared::cta", Space.SHARED),
  SHARED_CLUSTER("shared::cluster", Space.SHARED),
  LOCAL("local", Space.LOCAL),
  CONST("const", Space.CONSTANT),
  PARAM("param", Space.PARAMETER),
  PARAM_ENTRY("param::entry", Space.PARAMETER),
  PARAM_FUNC("param::func", Space.PARAMETER),
  /**
   * Not PTX's: where the compiler puts the parameters of device functions. It is local memory that
   * takes no time, as hardware passes them in registers.
   */
  FRAME("frame", Space.LOCAL);

  private static final Map<String, SpaceName> BY_MODIFIER = new HashMap<>();

  static {
    for (SpaceName name : values()) {
      BY_MODIFIER.put(name.modifier, name);
    }
  }

  private final String modifier;
  private final Space space;

  SpaceName(String modifier, Space space) {
    this.modifier = modifier;
    this.space = space;
  }

  static @Nullable SpaceName named(String modifier) {
    return BY_MODIFIER.get(modifier);
  }

  /** The plainest name of a space. */
  public static SpaceName of(Space space) {
    return switch (space) {
      case GLOBAL -> GLOBAL;
      case SHARED -> SHARED;
      case LOCAL -> LOCAL;
      case CONSTANT -> CONST;
      case PARAMETER -> PARAM;
    };
  }

  public Space space() {
    return space;
  }

  @Override
  public String toString() {
    return modifier;
  }
}
