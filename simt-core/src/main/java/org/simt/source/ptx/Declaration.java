package org.simt.source.ptx;

/** What a name outside functions can stand for. */
public sealed interface Declaration permits Function, Variable {
  String name();

  Linkage linkage();

  /** The line of the PTX text on which it starts. */
  int line();

  /** Whether it has its body or its storage here. */
  boolean isDefinition();
}
