package org.simt.execute.isa.bulk;

import java.util.List;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.memory.AccessSite;
import org.simt.execute.isa.memory.AddressOperand;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/**
 * {@code tensormap.cp_fenceproxy}: a warp copies a map from shared to global memory, a word a lane.
 * The machine code has no fence.
 */
public final class MapPublication extends Operation {
  private static final AccessSite LOAD =
      AccessSite.weak(MemoryAccess.Kind.LOAD, Space.SHARED, Integer.BYTES);
  private static final AccessSite STORE =
      AccessSite.weak(MemoryAccess.Kind.STORE, Space.GLOBAL, Integer.BYTES);

  private final AddressOperand target;
  private final AddressOperand source;

  public MapPublication(Decoder decoder) {
    for (String modifier :
        List.of("global", "shared::cta", "tensormap::generic", "release", "sync", "aligned")) {
      decoder.require(modifier);
    }
    decoder.require("cta", "cluster", "gpu", "sys");
    target = AddressOperand.decode(decoder, 0);
    source = AddressOperand.decode(decoder, 1);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    // It is .sync.aligned, so one lane may have edited the map just before, and may use it after.
    warp.notifyMet(lanes);
    MemoryView view = warp.memory();
    MemoryAccess access = describe(warp, LOAD, source, lanes);
    if (view.admit(warp, access)) {
      view.read(warp, access, 0, view.packed());
      view.report(warp, access);
    }
    access = describe(warp, STORE, target, lanes);
    if (view.admit(warp, access)) {
      view.write(warp, access, view.packed());
      reportAsExchange(warp, access);
    }
    warp.notifyMet(lanes);
  }

  /** The machine exchanges the words and drops the old ones, so that L2's reply can be awaited. */
  private static void reportAsExchange(Warp warp, MemoryAccess store) {
    store.kind = MemoryAccess.Kind.ATOMIC;
    warp.processor().timing().accessed(store);
    store.kind = MemoryAccess.Kind.STORE;
    ExecutionListener listener = warp.processor().listener();
    if (listener != null) {
      listener.accessed(warp, store);
    }
  }

  private static MemoryAccess describe(Warp warp, AccessSite site, AddressOperand map, int lanes) {
    long[] addresses = warp.processor().access().addresses;
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      addresses[lane] = map.of(warp.registers(), lane) + (long) lane * Integer.BYTES;
    }
    return site.describe(warp, addresses, 0, lanes);
  }

  @Override
  public MemoryAccess.Kind accessKind() {
    return MemoryAccess.Kind.STORE;
  }

  @Override
  public Kind kind() {
    return Kind.ORDERED;
  }
}
