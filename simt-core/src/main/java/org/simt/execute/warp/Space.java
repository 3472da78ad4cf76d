package org.simt.execute.warp;

/**
 * A state space. Each but {@link #GLOBAL} is addressed from zero, and appears in the generic
 * address space through a window that lies above every global allocation.
 */
public enum Space {
  GLOBAL(0),
  SHARED(0x7f01_0000_0000L),
  LOCAL(0x7f02_0000_0000L),
  CONSTANT(0x7f03_0000_0000L),
  PARAMETER(0x7f04_0000_0000L);

  private final long windowBase;

  Space(long windowBase) {
    this.windowBase = windowBase;
  }

  /** The generic address of this space's address zero. A window spans 4 GiB. */
  public long windowBase() {
    return windowBase;
  }

  /** The space that a generic address points into. */
  public static Space of(long genericAddress) {
    return switch ((int) (genericAddress >>> 32)) {
      case 0x7f01 -> SHARED;
      case 0x7f02 -> LOCAL;
      case 0x7f03 -> CONSTANT;
      case 0x7f04 -> PARAMETER;
      default -> GLOBAL;
    };
  }
}
