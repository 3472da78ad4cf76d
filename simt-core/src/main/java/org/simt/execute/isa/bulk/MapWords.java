package org.simt.execute.isa.bulk;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.memory.AccessSite;
import org.simt.execute.isa.memory.AddressOperand;
import org.simt.execute.tensormap.TensorMap;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/** Reads a tensor map from memory, which takes no time and is shown to nobody. */
final class MapWords {
  /** The hardware ignores the second half of a map. */
  static final int USED = TensorMap.BYTES / 2 / Integer.BYTES;

  private static final int STEP_BYTES = Long.BYTES;
  private static final AccessSite GENERIC = site(null);
  private static final AccessSite SHARED = site(Space.SHARED);

  private MapWords() {}

  private static AccessSite site(@Nullable Space space) {
    return AccessSite.weak(MemoryAccess.Kind.LOAD, space, STEP_BYTES);
  }

  /** A global address is a generic one too. Words whose fault is tolerated are zeros. */
  static void read(
      Warp warp, int lane, AddressOperand address, @Nullable Space space, TensorMap into) {
    MemoryView view = warp.memory();
    AccessSite site = space == Space.SHARED ? SHARED : GENERIC;
    int[] row = warp.processor().scratch(1)[0];
    Arrays.fill(into.words(), 0);
    for (int word = 0; word < USED; word += STEP_BYTES / Integer.BYTES) {
      MemoryAccess access = address.describe(warp, site, word * Integer.BYTES, 1 << lane);
      if (!view.admit(warp, access)) {
        return;
      }
      for (int i = 0; i < access.words(); i++) {
        view.read(warp, access, i, row);
        into.words()[word + i] = row[lane];
      }
    }
  }
}
