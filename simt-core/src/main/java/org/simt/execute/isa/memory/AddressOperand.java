package org.simt.execute.isa.memory;

import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.SpaceName;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * {@code [base + offset]}, where the base is a word or a wide operand.
 *
 * @param inOwnBlock whether its instruction's space is the block's own shared memory
 */
public record AddressOperand(int base, boolean isWide, long offset, boolean inOwnBlock) {
  public static AddressOperand decode(Decoder decoder, int position) {
    if (!(decoder.operand(position) instanceof Operand.Address address)) {
      throw decoder.refuse("operand " + (position + 1) + " must be an address in brackets");
    }
    SpaceName space = decoder.form().spaceName();
    boolean own = space == SpaceName.SHARED || space == SpaceName.SHARED_CTA;
    if (address.base() instanceof Operand.Register register && !register.isWide()) {
      return new AddressOperand(register.index(), false, address.offset(), own);
    }
    return new AddressOperand(
        decoder.wide(address.base(), PtxType.U64), true, address.offset(), own);
  }

  /** Describes the access of some lanes; see {@link AccessSite#describe} for which. */
  public MemoryAccess describe(Warp warp, AccessSite site, int lanes) {
    return describe(warp, site, 0, lanes);
  }

  public MemoryAccess describe(Warp warp, AccessSite site, int furtherBytes, int lanes) {
    Registers registers = warp.registers();
    MemoryAccess access =
        isWide
            ? site.describe(warp, registers.wide(base), offset + furtherBytes, lanes)
            : site.describe(warp, registers.word(base), (int) offset + furtherBytes, lanes);
    if (inOwnBlock && access.space == Space.SHARED && warp.block().cluster().size() > 1) {
      requireOwnBlock(warp, access, lanes);
    }
    return access;
  }

  private static void requireOwnBlock(Warp warp, MemoryAccess access, int lanes) {
    int others = access.remoteSm == MemoryAccess.OWN_BLOCK ? lanes & ~access.lanes : lanes;
    if (others != 0) {
      String what = "names another block's shared memory, which takes .shared::cluster";
      throw new Fault(Finding.Kind.OUT_OF_BOUNDS, warp, Lanes.first(others), what);
    }
  }

  /** One lane's address. */
  public long of(Registers registers, int lane) {
    return isWide ? registers.wide(base)[lane] + offset : registers.word(base)[lane] + (int) offset;
  }
}
