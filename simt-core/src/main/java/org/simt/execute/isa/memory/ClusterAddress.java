package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.SpaceName;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.Cluster;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** {@code mapa} and {@code getctarank}: the block that a shared or generic address names. */
public final class ClusterAddress extends Operation {
  private final boolean maps;
  private final boolean isWide;
  private final int result;
  private final int address;
  private final int rank;

  public ClusterAddress(Decoder decoder) {
    maps = decoder.is(Opcode.MAPA);
    decoder.space(SpaceName.SHARED_CLUSTER);
    PtxType type = decoder.type(PtxType.U32, PtxType.U64);
    decoder.expectOperands(maps ? 3 : 2);
    isWide = type == PtxType.U64;
    Operand first = decoder.operand(0);
    result = maps && isWide ? decoder.wideResult(first) : decoder.wordResult(first);
    address = isWide ? decoder.wide(1, type) : decoder.word(1, type);
    rank = maps ? decoder.word(2, PtxType.U32) : 0;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    Block block = warp.block();
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      int low = isWide ? (int) registers.wide(address)[lane] : registers.word(address)[lane];
      int answer =
          maps
              ? block.addressIn(registers.word(rank)[lane], Cluster.offsetOf(low))
              : block.rankOf(low);
      if (maps && isWide) {
        registers.wide(result)[lane] = registers.wide(address)[lane] + (answer - low);
      } else {
        registers.word(result)[lane] = answer;
      }
    }
  }
}
