package org.simt.execute.isa.memory;

import org.simt.execute.warp.Completion;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** {@code ld} and {@code ldu}. */
final class Load extends MemoryOperation implements Completion {
  private final Value result;
  private final boolean wordForWord;

  Load(AccessSite site, AddressOperand address, Value result) {
    super(site, address);
    this.result = result;
    wordForWord = result.isWordForWord();
  }

  @Override
  void perform(Warp warp, MemoryView view, MemoryAccess access) {
    view.load(warp, access, this);
  }

  @Override
  void performInRehearsal(Warp warp, MemoryView view, MemoryAccess access) {
    complete(warp, warp.registers(), access);
  }

  @Override
  public void clearResult(Warp warp, int lane) {
    result.clear(warp, lane);
  }

  @Override
  public void complete(Warp warp, Registers registers, MemoryAccess access) {
    MemoryView view = warp.memory();
    int words = result.words();
    if (wordForWord) {
      for (int word = 0; word < words; word++) {
        view.read(warp, access, word, registers.word(result.operand(word)));
      }
      return;
    }
    int[][] rows = warp.processor().scratch(words);
    for (int word = 0; word < words; word++) {
      view.read(warp, access, word, rows[word]);
    }
    result.unpack(rows, registers, access.lanes);
  }
}
