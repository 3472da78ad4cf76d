package org.simt.execute.isa.texture;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.memory.AccessSite;
import org.simt.execute.texture.Footprint;
import org.simt.execute.texture.TextureUnit;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * A host thread's texture unit, joined to the memory of the warp that is executing. A listener sees
 * each tap as a global load, and time sees each pass as a whole.
 */
final class TexelReads implements TextureUnit.Memory {
  private static final ThreadLocal<TexelReads> OF_THREAD = ThreadLocal.withInitial(TexelReads::new);

  /** By the logarithm of a texel's bytes. */
  private static final AccessSite[] SITES = new AccessSite[5];

  static {
    for (int i = 0; i < SITES.length; i++) {
      SITES[i] = AccessSite.weak(MemoryAccess.Kind.LOAD, Space.GLOBAL, 1 << i);
    }
  }

  final TextureUnit unit = new TextureUnit();

  /** Null between instructions, so that a thread keeps no GPU alive. */
  @Nullable Warp warp;

  private boolean passHasRead;

  static TexelReads ofThread() {
    return OF_THREAD.get();
  }

  @Override
  public void read(long[] addresses, int lanes, int bytes, int[][] words) {
    Warp reader = requireNonNull(warp);
    MemoryView view = reader.memory();
    MemoryAccess access =
        SITES[Integer.numberOfTrailingZeros(bytes)].describe(reader, addresses, 0, lanes);
    passHasRead = view.admit(reader, access);
    for (int word = 0; word < access.words(); word++) {
      if (passHasRead) {
        view.read(reader, access, word, words[word]);
      }
      for (int lost = passHasRead ? lanes & ~access.lanes : lanes; lost != 0; lost &= lost - 1) {
        words[word][Lanes.first(lost)] = 0;
      }
    }
    ExecutionListener listener = reader.processor().listener();
    if (passHasRead && listener != null) {
      listener.accessed(reader, access);
    }
  }

  @Override
  public void passed(Footprint footprint) {
    Warp reader = requireNonNull(warp);
    reader
        .processor()
        .timing()
        .sampled(footprint, passHasRead ? reader.processor().access() : null);
    passHasRead = false;
  }
}
