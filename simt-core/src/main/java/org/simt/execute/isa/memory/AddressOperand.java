package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** {@code [base + offset]}, where the base is a word or a wide operand. */
public record AddressOperand(int base, boolean isWide, long offset) {
  public static AddressOperand decode(Decoder decoder, int position) {
    if (!(decoder.operand(position) instanceof Operand.Address address)) {
      throw decoder.refuse("operand " + (position + 1) + " must be an address in brackets");
    }
    if (address.base() instanceof Operand.Register register && !register.isWide()) {
      return new AddressOperand(register.index(), false, address.offset());
    }
    return new AddressOperand(decoder.wide(address.base(), PtxType.U64), true, address.offset());
  }

  /** Describes the access of some lanes; see {@link AccessSite#describe} for which. */
  public MemoryAccess describe(Warp warp, AccessSite site, int lanes) {
    return describe(warp, site, 0, lanes);
  }

  MemoryAccess describe(Warp warp, AccessSite site, int furtherBytes, int lanes) {
    Registers registers = warp.registers();
    return isWide
        ? site.describe(warp, registers.wide(base), offset + furtherBytes, lanes)
        : site.describe(warp, registers.word(base), (int) offset + furtherBytes, lanes);
  }

  /** One lane's address. */
  public long of(Registers registers, int lane) {
    return isWide ? registers.wide(base)[lane] + offset : registers.word(base)[lane] + (int) offset;
  }
}
