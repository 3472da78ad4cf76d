package org.simt.source.java.ssa;

/** What a value is, and so which registers hold it. */
public enum Kind {
  VOID("", "", 0),
  PREDICATE("pred", "%p", 1),
  INT("s32", "%r", 32),
  LONG("s64", "%rd", 64),
  FLOAT("f32", "%f", 32),
  DOUBLE("f64", "%fd", 64);

  private final String type;
  private final String prefix;
  private final int bits;

  Kind(String type, String prefix, int bits) {
    this.type = type;
    this.prefix = prefix;
    this.bits = bits;
  }

  /** The PTX type of arithmetic on such values: {@code s32}, {@code f64}. */
  public String type() {
    return type;
  }

  public int bits() {
    return bits;
  }

  public boolean isReal() {
    return this == FLOAT || this == DOUBLE;
  }

  String prefix() {
    return prefix;
  }
}
