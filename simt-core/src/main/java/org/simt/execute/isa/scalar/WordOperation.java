package org.simt.execute.isa.scalar;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** A common form from words to a word, with a lane loop of its own. */
final class WordOperation extends Operation {
  /** Computes all lanes. A source that is absent repeats {@code a}; {@code d} may be a source. */
  interface Loop {
    void run(int[] d, int[] a, int[] b, int[] c);
  }

  private final int d;
  private final int a;
  private final int b;
  private final int c;
  private final Loop loop;

  WordOperation(Result d, Source a, Source b, Source c, Loop loop) {
    this.d = d.row();
    this.a = a.row();
    this.b = b.row();
    this.c = c.row();
    this.loop = loop;
  }

  /** An instruction whose operands all have one type. */
  static Operation of(Decoder decoder, PtxType type, int sources, Loop loop) {
    decoder.expectOperands(1 + sources);
    Source a = Source.of(decoder, 1, type);
    Source b = sources > 1 ? Source.of(decoder, 2, type) : a;
    Source c = sources > 2 ? Source.of(decoder, 3, type) : a;
    return new WordOperation(Result.of(decoder, type), a, b, c, loop);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    loop.run(
        registers.wordTarget(d, lanes), registers.word(a), registers.word(b), registers.word(c));
    registers.commitWord(d, lanes);
  }
}
