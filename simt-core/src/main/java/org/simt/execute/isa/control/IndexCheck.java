package org.simt.execute.isa.control;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/**
 * {@code simt.bounds._NAME index, offset, length}: Java's check of {@code index + offset}. In the
 * array's name, {@code $} and four hexadecimal digits stand for a character that PTX lacks.
 */
public final class IndexCheck extends Operation {
  private final String array;
  private final int index;
  private final int offset;
  private final int length;

  public IndexCheck(Decoder decoder) {
    String name = decoder.takeStartingWith("_");
    array = name == null ? "an array" : name.substring(1);
    decoder.expectOperands(3);
    index = decoder.word(0, PtxType.S32);
    offset = (int) decoder.literal(decoder.operand(1));
    length = decoder.word(2, PtxType.S32);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    int[] indexes = warp.registers().word(index);
    int[] lengths = warp.registers().word(length);
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      int element = indexes[lane] + offset;
      if ((element < 0 || element >= lengths[lane]) && Lanes.contains(lanes, lane)) {
        // Not even the checker goes on, as the access could spoil a neighbouring array.
        Fault fault =
            new Fault(
                Finding.Kind.OUT_OF_BOUNDS,
                warp,
                lane,
                "uses index "
                    + element
                    + " of "
                    + javaName()
                    + ", whose length is "
                    + lengths[lane]);
        ExecutionListener listener = warp.processor().listener();
        if (listener == null || !listener.postpones(fault)) {
          throw fault;
        }
        return;
      }
    }
  }

  @Override
  public Kind kind() {
    return Kind.ORDERED;
  }

  private String javaName() {
    return Pattern.compile("\\$(\\p{XDigit}{4})")
        .matcher(array)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }
}
