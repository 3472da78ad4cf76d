package org.simt.execute.isa.texture;

import static org.simt.execute.isa.texture.ImageOperation.ABSENT;

import java.util.Arrays;
import java.util.List;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.FloatFormat;
import org.simt.execute.texture.Texture;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;

/**
 * Where a texture's channels go. The instruction's type converts nothing unless it is of halves, so
 * that the bits of an integer texture can land in a float.
 */
public final class TexelResults {
  /**
   * Not PTX's: starts the compiler's modifier for an instruction that keeps only some of its
   * results. A digit follows for each, as in {@code only::02}.
   */
  public static final String ONLY = "only::";

  private final PtxType type;

  /** By place in the written vector. */
  private final int[] registers;

  private final int resident;

  TexelResults(Decoder decoder) {
    type = decoder.type(PtxType.U32, PtxType.S32, PtxType.F32, PtxType.F16, PtxType.F16X2);
    registers = new int[type == PtxType.F16X2 ? 2 : Texture.CHANNELS];
    decoder.require("v" + registers.length);
    Operand whole = decoder.operand(0);
    resident = whole instanceof Operand.Pair pair ? decoder.predicateResult(pair.second()) : ABSENT;
    List<Operand> elements =
        decoder.elements(whole instanceof Operand.Pair pair ? pair.first() : whole);
    String only = decoder.takeStartingWith(ONLY);
    int count = only == null ? registers.length : only.length() - ONLY.length();
    if (elements.size() != count) {
      throw decoder.refuse("its result needs " + count + " registers, not " + elements.size());
    }
    Arrays.fill(registers, ABSENT);
    for (int i = 0; i < count; i++) {
      int place = only == null ? i : only.charAt(ONLY.length() + i) - '0';
      if (place < 0 || place >= registers.length) {
        throw decoder.refuse("PTX has no modifier ." + only);
      }
      registers[place] = decoder.wordResult(elements.get(i));
    }
  }

  /** The channels that it needs, with red lowest. */
  int channels() {
    int channels = 0;
    for (int i = 0; i < registers.length; i++) {
      if (registers[i] != ABSENT) {
        channels |= type == PtxType.F16X2 ? 0b11 << (2 * i) : 1 << i;
      }
    }
    return channels;
  }

  /** Every texel is resident, since no array is sparse. */
  void set(Registers to, int[][] rows, int lanes) {
    for (int i = 0; i < registers.length; i++) {
      if (registers[i] == ABSENT) {
        continue;
      }
      if (type == PtxType.F16 || type == PtxType.F16X2) {
        int[] target = to.wordTarget(registers[i], lanes);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          target[lane] =
              type == PtxType.F16
                  ? half(rows[i][lane])
                  : half(rows[2 * i][lane]) | half(rows[2 * i + 1][lane]) << Short.SIZE;
        }
        to.commitWord(registers[i], lanes);
      } else {
        to.setWord(registers[i], rows[i], lanes);
      }
    }
    if (resident != ABSENT) {
      to.setPredicate(resident, lanes, lanes);
    }
  }

  void clear(Registers to, int lane) {
    set(to, new int[Texture.CHANNELS][Lanes.COUNT], 1 << lane);
  }

  private static int half(int single) {
    return (int) FloatFormat.F16.encode(Float.intBitsToFloat(single));
  }
}
