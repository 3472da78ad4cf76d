package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.warp.Scope;

/** The place of an access or a fence in PTX's memory consistency model. */
public record Ordering(Scope scope, boolean isVolatile, boolean acquires, boolean releases) {
  public static final Ordering WEAK = new Ordering(Scope.NONE, false, false, false);

  /** Of a load or a store, whose one ordering semantics is {@code strongest}. */
  static Ordering ofTransfer(Decoder decoder, String strongest) {
    decoder.take("mmio");
    String semantics = decoder.takeAny("weak", "volatile", "relaxed", strongest);
    if (semantics == null || semantics.equals("weak")) {
      return WEAK;
    }
    if (semantics.equals("volatile")) {
      return new Ordering(Scope.NONE, true, false, false);
    }
    return of(semantics, scopeNamed(decoder.require("cta", "cluster", "gpu", "sys")));
  }

  /** Of an instruction that is always strong, with its defaults. */
  static Ordering ofStrong(Decoder decoder, String defaultSemantics, Scope defaultScope) {
    String semantics = decoder.takeAny("relaxed", "acquire", "release", "acq_rel");
    String scope = decoder.takeAny("cta", "cluster", "gpu", "sys");
    return of(
        semantics == null ? defaultSemantics : semantics,
        scope == null ? defaultScope : scopeNamed(scope));
  }

  static Ordering of(String semantics, Scope scope) {
    boolean both = semantics.equals("acq_rel") || semantics.equals("sc");
    return new Ordering(
        scope, false, both || semantics.equals("acquire"), both || semantics.equals("release"));
  }

  static Scope scopeNamed(String name) {
    return switch (name) {
      case "cta" -> Scope.BLOCK;
      case "cluster" -> Scope.CLUSTER;
      case "sys" -> Scope.SYSTEM;
      default -> Scope.GPU;
    };
  }

  /** Whether other SMs must be able to see it, which rules out L1. */
  boolean reachesOtherSms() {
    return isVolatile || scope.compareTo(Scope.BLOCK) > 0;
  }
}
