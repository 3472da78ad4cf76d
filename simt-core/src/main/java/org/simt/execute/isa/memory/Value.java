package org.simt.execute.isa.memory;

import java.util.List;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/**
 * The register operands that make up one lane's value in memory, and their conversion to and from
 * packed words. A register may be wider than its element: a store cuts it and a load extends it.
 */
public final class Value {
  private final int[] operands;

  /** Each register's width. */
  private final int[] registerBits;

  private final int elementBits;
  private final boolean signed;
  private final int words;

  private Value(Decoder decoder, int position, PtxType type, int length, boolean isResult) {
    PtxType element = type == PtxType.B128 ? PtxType.B64 : type;
    int count = type == PtxType.B128 ? 2 * length : length;
    if (element.bits() < Byte.SIZE || count * element.bytes() > MemoryView.MAX_BYTES) {
      throw decoder.refuse("a thread moves from 1 to " + MemoryView.MAX_BYTES + " bytes at a time");
    }
    List<Operand> elements = decoder.elements(decoder.operand(position));
    if (elements.size() != count) {
      throw decoder.refuse("its value needs " + count + " registers, not " + elements.size());
    }
    elementBits = element.bits();
    signed = element.isSigned();
    words = (count * elementBits + Integer.SIZE - 1) / Integer.SIZE;
    operands = new int[count];
    registerBits = new int[count];
    for (int i = 0; i < count; i++) {
      Operand operand = elements.get(i);
      if (isResult || operand instanceof Operand.Register) {
        Operand.Register register = decoder.register(operand);
        if (register.bits() < elementBits) {
          throw decoder.refuse("a " + register.bits() + "-bit register cannot hold a ." + type);
        }
        operands[i] = register.index();
        registerBits[i] = register.bits();
      } else {
        boolean wide = elementBits == Long.SIZE;
        operands[i] = wide ? decoder.wide(operand, element) : decoder.word(operand, element);
        registerBits[i] = Math.max(elementBits, Integer.SIZE);
      }
    }
  }

  public static Value source(Decoder decoder, int position, PtxType type, int length) {
    return new Value(decoder, position, type, length, false);
  }

  public static Value result(Decoder decoder, int position, PtxType type, int length) {
    return new Value(decoder, position, type, length, true);
  }

  public int bytes() {
    return operands.length * elementBits / Byte.SIZE;
  }

  public int words() {
    return words;
  }

  /** Whether word n in memory is simply register n, so that memory can be read straight into it. */
  boolean isWordForWord() {
    boolean plain = elementBits == Integer.SIZE || (operands.length == 1 && !signed);
    for (int bits : registerBits) {
      plain &= bits <= Integer.SIZE;
    }
    return plain;
  }

  /** The register or constant row of an element. */
  public int operand(int element) {
    return operands[element];
  }

  /** Packs all 32 lanes, from {@code packed[start]} on. */
  public void pack(Registers registers, int[] packed, int start) {
    for (int element = 0; element < operands.length; element++) {
      int at = start + element * elementBits / Integer.SIZE;
      if (elementBits == Long.SIZE) {
        long[] row = registers.wide(operands[element]);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          packed[at + lane * words] = (int) row[lane];
          packed[at + lane * words + 1] = (int) (row[lane] >>> Integer.SIZE);
        }
      } else if (elementBits == Integer.SIZE && registerBits[element] == Integer.SIZE) {
        int[] row = registers.word(operands[element]);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          packed[at + lane * words] = row[lane];
        }
      } else {
        packCut(registers, element, packed, at);
      }
    }
  }

  private void packCut(Registers registers, int element, int[] packed, int at) {
    int shift = element * elementBits % Integer.SIZE;
    int mask = -1 >>> (Integer.SIZE - elementBits);
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      int value =
          registerBits[element] == Long.SIZE
              ? (int) registers.wide(operands[element])[lane]
              : registers.word(operands[element])[lane];
      int below = shift == 0 ? 0 : packed[at + lane * words];
      packed[at + lane * words] = below | ((value & mask) << shift);
    }
  }

  /** Sets the registers of some lanes from rows, one for each word. */
  public void unpack(int[][] rows, Registers registers, int lanes) {
    for (int element = 0; element < operands.length; element++) {
      int word = element * elementBits / Integer.SIZE;
      int register = operands[element];
      int[] low = rows[word];
      if (elementBits == Long.SIZE) {
        int[] high = rows[word + 1];
        long[] target = registers.wideTarget(register, lanes);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          target[lane] = ((long) high[lane] << Integer.SIZE) | Integer.toUnsignedLong(low[lane]);
        }
        registers.commitWide(register, lanes);
      } else if (registerBits[element] == Long.SIZE) {
        long[] target = registers.wideTarget(register, lanes);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          target[lane] = extend(low[lane], element);
        }
        registers.commitWide(register, lanes);
      } else {
        int mask = -1 >>> (Integer.SIZE - registerBits[element]);
        int[] target = registers.wordTarget(register, lanes);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          target[lane] = (int) extend(low[lane], element) & mask;
        }
        registers.commitWord(register, lanes);
      }
    }
  }

  /** Sets one lane's registers to zero. */
  void clear(Warp warp, int lane) {
    unpack(new int[words][Lanes.COUNT], warp.registers(), 1 << lane);
  }

  private long extend(int word, int element) {
    int unused = Long.SIZE - elementBits;
    long atTop = (long) (word >>> (element * elementBits % Integer.SIZE)) << unused;
    return signed ? atTop >> unused : atTop >>> unused;
  }
}
