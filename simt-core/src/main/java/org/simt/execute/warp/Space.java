package org.simt.execute.warp;

/**
 * A state space. Each but {@link #GLOBAL} is addressed from zero, and appears in the generic
 * address space through a window that lies above every global allocation, and where Linux puts
 * nothing of a program's.
 */
public enum Space {
  GLOBAL(0),
  SHARED(0x4801_0000_0000L),
  LOCAL(0x4803_0000_0000L),
  CONSTANT(0x4805_0000_0000L),
  PARAMETER(0x4807_0000_0000L);

  /** A pointer this far below a window has strayed from it. So there is a gap between any two. */
  private static final int STRAY_BYTES = 64 << 10;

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
    Space exact = ofWindow(genericAddress);
    return exact != GLOBAL ? exact : ofWindow(genericAddress + STRAY_BYTES);
  }

  private static Space ofWindow(long genericAddress) {
    return switch ((int) (genericAddress >>> 32)) {
      case 0x4801 -> SHARED;
      case 0x4803 -> LOCAL;
      case 0x4805 -> CONSTANT;
      case 0x4807 -> PARAMETER;
      default -> GLOBAL;
    };
  }
}
