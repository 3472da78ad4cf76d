package org.simt.execute.isa.memory;

import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Warp;

/** {@code st}. */
final class Store extends MemoryOperation {
  private final Value source;

  /** One word a lane is packed as it stands. */
  private final boolean isOneRow;

  Store(AccessSite site, AddressOperand address, Value source) {
    super(site, address);
    this.source = source;
    isOneRow = source.words() == 1 && source.isWordForWord();
  }

  /** Only stores to shared and local memory are merged, and those take effect at once. */
  @Override
  void performInRehearsal(Warp warp, MemoryView view, MemoryAccess access) {
    perform(warp, view, access);
  }

  @Override
  void perform(Warp warp, MemoryView view, MemoryAccess access) {
    if (isOneRow) {
      view.write(warp, access, warp.registers().word(source.operand(0)));
    } else {
      source.pack(warp.registers(), view.packed(), 0);
      view.write(warp, access, view.packed());
    }
  }
}
