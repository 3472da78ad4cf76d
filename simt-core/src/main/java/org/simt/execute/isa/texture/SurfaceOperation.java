package org.simt.execute.isa.texture;

import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.memory.AccessSite;
import org.simt.execute.isa.memory.Ordering;
import org.simt.execute.texture.Image;
import org.simt.execute.texture.TexelLayout;
import org.simt.execute.warp.Caching;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/** An access to a surface: an ordinary global one, once its coordinates have become addresses. */
abstract class SurfaceOperation extends ImageOperation {
  static final int MOST_BYTES = 16;

  /** What becomes of an access outside the surface. */
  private enum Outside {
    TRAP,
    CLAMP,
    ZERO
  }

  /** Whether x counts texels, and not bytes. */
  final boolean formatted;

  private final MemoryAccess.Kind kind;
  private final ImageShape shape;
  private final Outside outside;

  /** The layer, and then x, y and z. */
  private final int[] place;

  /** By the logarithm of a lane's bytes. */
  private final AccessSite[] sites = new AccessSite[5];

  SurfaceOperation(
      Decoder decoder, int position, MemoryAccess.Kind kind, Caching caching, Ordering ordering) {
    super(decoder, position);
    decoder.expectOperands(2);
    this.kind = kind;
    formatted = decoder.require("b", "p").equals("p");
    shape = ImageShape.decode(decoder);
    outside =
        switch (decoder.require("trap", "clamp", "zero")) {
          case "trap" -> Outside.TRAP;
          case "clamp" -> Outside.CLAMP;
          default -> Outside.ZERO;
        };
    place = coordinates(decoder, position, shape, PtxType.S32);
    for (int i = 0; i < sites.length; i++) {
      sites[i] =
          new AccessSite(kind, Space.GLOBAL, 1 << i, caching, ordering, AccessSite.Role.ORDINARY);
    }
  }

  /** How many a lane moves. */
  abstract int bytes(Image surface);

  /** Moves the values of an access that is within bounds. */
  abstract void perform(Warp warp, Image surface, MemoryAccess access);

  /** These lanes are outside a surface that ignores them. */
  void leaveOut(Warp warp, int lanes) {}

  @Override
  final void execute(Warp warp, int lanes, long handle) {
    Image surface = warp.memory().textures().surface(handle);
    if (surface == null) {
      faultHandle(warp, lanes, handle, "surface");
      return;
    }
    if (!shape.suitsSurface(surface.layout().geometry())) {
      String actual = surface.layout().geometry().description();
      fault(
          warp,
          lanes,
          "uses the surface of %s as %s, but it is %s; use the function for that shape"
              .formatted(surface.name(), shape, actual));
      return;
    }
    int bytes = bytes(surface);
    long[] addresses = warp.processor().access().addresses;
    int inside = 0;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long offset = locate(warp, surface, lane, bytes);
      addresses[lane] = surface.address() + offset;
      inside |= offset >= 0 ? 1 << lane : 0;
    }
    if (inside != 0) {
      access(
          warp,
          surface,
          sites[Integer.numberOfTrailingZeros(bytes)].describe(warp, addresses, 0, inside));
    }
    if (inside != lanes) {
      leaveOut(warp, lanes & ~inside);
    }
  }

  private void access(Warp warp, Image surface, MemoryAccess access) {
    if (warp.memory().admit(warp, access)) {
      perform(warp, surface, access);
      warp.processor().timing().accessedSurface(access);
      ExecutionListener listener = warp.processor().listener();
      if (listener != null) {
        listener.accessed(warp, access);
      }
    }
  }

  /** Returns a lane's offset in the surface, or -1 if the lane is left out. */
  private long locate(Warp warp, Image surface, int lane, int bytes) {
    Registers registers = warp.registers();
    TexelLayout layout = surface.layout();
    TexelLayout.Level level = layout.level(0);
    // The machine looks at 16 bits of the layer.
    long layer = coordinate(registers, 0, lane) & 0xffff;
    long x = (long) coordinate(registers, 1, lane) * (formatted ? layout.texelBytes() : 1);
    int y = coordinate(registers, 2, lane);
    int z = coordinate(registers, 3, lane);
    if ((x & (bytes - 1)) != 0) {
      String what = "%s %d bytes at byte %d of a row of %s, which is no multiple of %2$d";
      warp.fault(
          Finding.Kind.MISALIGNED,
          lane,
          what.formatted(verb(), bytes, x, surface.name()) + "; a surface's x counts bytes");
      return -1;
    }
    long lastX = ((long) level.width() * layout.texelBytes() - bytes) & -bytes;
    long nearLayer = Math.min(layer, layout.layers() - 1L);
    long nearX = Math.min(Math.max(x, 0), lastX);
    int nearY = Math.max(0, Math.min(y, level.height() - 1));
    int nearZ = Math.max(0, Math.min(z, level.depth() - 1));
    boolean inside = nearLayer == layer && nearX == x && nearY == y && nearZ == z;
    if (lastX >= 0 && (inside || outside == Outside.CLAMP)) {
      return nearLayer * layout.layerBytes()
          + level.ofPlane(nearZ)
          + level.ofRow(nearY)
          + level.ofByteInRow(nearX);
    }
    if (outside == Outside.TRAP) {
      fault(warp, 1 << lane, describeOutside(surface, bytes, layer, x, y, z));
    }
    return -1;
  }

  private int coordinate(Registers registers, int which, int lane) {
    return place[which] == ABSENT ? 0 : registers.word(place[which])[lane];
  }

  private String describeOutside(Image surface, int bytes, long layer, long x, int y, int z) {
    TexelLayout layout = surface.layout();
    TexelLayout.Level level = layout.level(0);
    String at = "byte " + x;
    String size = (long) level.width() * layout.texelBytes() + " bytes a row";
    if (shape.dimensions > 1) {
      at += ", row " + y;
      size += ", " + level.height() + " rows";
    }
    if (shape.dimensions > 2) {
      at += ", plane " + z;
      size += ", " + level.depth() + " planes";
    }
    if (shape.layered) {
      at += ", layer " + layer;
      size += ", " + layout.layers() + " layers";
    }
    return "%s %d bytes at %s, outside the surface of %s (%s); check the coordinates, or clamp them"
        .formatted(verb(), bytes, at, surface.name(), size);
  }

  private String verb() {
    return kind == MemoryAccess.Kind.LOAD ? "reads" : "writes";
  }

  @Override
  public final MemoryAccess.Kind accessKind() {
    return kind;
  }
}
