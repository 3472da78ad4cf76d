package org.simt.execute.isa.bulk;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.SpaceName;
import org.simt.execute.isa.memory.AddressOperand;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/**
 * {@code prefetch.tensormap}, which brings a map into the TMA's cache, and the acquiring {@code
 * fence.proxy.tensormap}, which drops it. The cache only keeps time: a copy always reads the map
 * that is in memory.
 */
public final class MapCaching extends Operation {
  private final boolean fetches;
  private final long window;
  private final AddressOperand map;

  public MapCaching(Decoder decoder) {
    fetches = decoder.is(Opcode.PREFETCH_TENSORMAP);
    Space space = decoder.space(SpaceName.CONST, SpaceName.PARAM);
    if (!fetches) {
      decoder.require("tensormap::generic");
      decoder.require("acquire");
      decoder.require("cta", "cluster", "gpu", "sys");
    }
    window = space == null ? 0 : space.windowBase();
    map = AddressOperand.decode(decoder, 0);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      long address = window + map.of(warp.registers(), Lanes.first(rest));
      warp.processor().timing().cacheMap(address, fetches);
    }
  }

  @Override
  public Kind kind() {
    return Kind.ORDERED;
  }
}
