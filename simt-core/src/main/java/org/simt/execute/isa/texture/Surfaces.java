package org.simt.execute.isa.texture;

import static org.simt.execute.isa.PtxType.B16;
import static org.simt.execute.isa.PtxType.B32;
import static org.simt.execute.isa.PtxType.B64;
import static org.simt.execute.isa.PtxType.B8;
import static org.simt.execute.isa.PtxType.S32;
import static org.simt.execute.isa.PtxType.S64;
import static org.simt.execute.isa.PtxType.U32;
import static org.simt.execute.isa.PtxType.U64;

import java.util.Arrays;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.FloatFormat;
import org.simt.execute.isa.arithmetic.Rounding;
import org.simt.execute.isa.memory.AtomicFunctions;
import org.simt.execute.isa.memory.Ordering;
import org.simt.execute.isa.memory.Value;
import org.simt.execute.texture.Image;
import org.simt.execute.texture.TexelFormat;
import org.simt.execute.warp.AtomicFunction;
import org.simt.execute.warp.Caching;
import org.simt.execute.warp.Completion;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Warp;

/** {@code suld}, {@code sust} and {@code sured}. */
public final class Surfaces {
  private Surfaces() {}

  public static Operation load(Decoder decoder) {
    String operator = decoder.takeAny("ca", "cg", "cs", "cv");
    boolean bypasses = "cg".equals(operator) || "cv".equals(operator);
    return new Load(decoder, bypasses ? Caching.BYPASS_L1 : Caching.NORMAL);
  }

  public static Operation store(Decoder decoder) {
    decoder.takeAny("wb", "cg", "cs", "wt");
    return new Store(decoder);
  }

  public static Operation reduction(Decoder decoder) {
    return new Reduction(decoder);
  }

  private static int vectorLength(Decoder decoder, PtxType type) {
    int length = decoder.takeAny("v2", "v4") == null ? 1 : decoder.form().vectorLength();
    if (length * type.bytes() > SurfaceOperation.MOST_BYTES) {
      throw decoder.refuse("a thread moves at most " + SurfaceOperation.MOST_BYTES + " bytes");
    }
    return length;
  }

  private static final class Load extends SurfaceOperation implements Completion {
    private final Value result;

    Load(Decoder decoder, Caching caching) {
      super(decoder, 1, MemoryAccess.Kind.LOAD, caching, Ordering.WEAK);
      PtxType type = decoder.type(B8, B16, B32, B64);
      result = Value.result(decoder, 0, type, vectorLength(decoder, type));
    }

    @Override
    int bytes(Image surface) {
      return result.bytes();
    }

    @Override
    void perform(Warp warp, Image surface, MemoryAccess access) {
      warp.memory().load(warp, access, this);
    }

    @Override
    public void complete(Warp warp, Registers registers, MemoryAccess access) {
      int[][] rows = warp.processor().scratch(result.words());
      for (int word = 0; word < result.words(); word++) {
        warp.memory().read(warp, access, word, rows[word]);
      }
      result.unpack(rows, registers, access.lanes);
    }

    @Override
    void leaveOut(Warp warp, int lanes) {
      int[][] rows = warp.processor().scratch(result.words());
      for (int word = 0; word < result.words(); word++) {
        Arrays.fill(rows[word], 0);
      }
      result.unpack(rows, warp.registers(), lanes);
    }

    @Override
    public void clearResult(Warp warp, int lane) {
      leaveOut(warp, 1 << lane);
    }
  }

  private static final class Store extends SurfaceOperation {
    private final Value source;

    Store(Decoder decoder) {
      super(decoder, 0, MemoryAccess.Kind.STORE, Caching.NORMAL, Ordering.WEAK);
      PtxType type = formatted ? decoder.type(B32) : decoder.type(B8, B16, B32, B64);
      source = Value.source(decoder, 1, type, vectorLength(decoder, type));
    }

    @Override
    int bytes(Image surface) {
      return formatted ? surface.format().bytes() : source.bytes();
    }

    @Override
    void perform(Warp warp, Image surface, MemoryAccess access) {
      int[] packed = warp.memory().packed();
      if (formatted) {
        packTexels(warp.registers(), surface.format(), packed, access.words());
      } else {
        source.pack(warp.registers(), packed, 0);
      }
      warp.memory().write(warp, access, packed);
    }

    /** A channel that the instruction lacks becomes zero. */
    private void packTexels(Registers registers, TexelFormat format, int[] packed, int words) {
      Arrays.fill(packed, 0, Lanes.COUNT * words, 0);
      int bits = Byte.SIZE * format.channel().bytes();
      for (int channel = 0; channel < Math.min(format.channels(), source.words()); channel++) {
        int[] row = registers.word(source.operand(channel));
        int word = channel * bits / Integer.SIZE;
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          packed[lane * words + word] |= narrow(row[lane], format.channel()) << (channel * bits);
        }
      }
    }

    /** Integers saturate, and a half is rounded towards zero. */
    private static int narrow(int value, TexelFormat.Channel channel) {
      return switch (channel) {
        case U32, S32, F32 -> value;
        case U8 -> (int) Math.min(Integer.toUnsignedLong(value), 0xff);
        case U16 -> (int) Math.min(Integer.toUnsignedLong(value), 0xffff);
        case S8 -> Math.max(Byte.MIN_VALUE, Math.min(value, Byte.MAX_VALUE)) & 0xff;
        case S16 -> Math.max(Short.MIN_VALUE, Math.min(value, Short.MAX_VALUE)) & 0xffff;
        case F16 ->
            (int)
                (FloatFormat.F32.isNaN(value)
                    ? FloatFormat.F16.carryNaN(FloatFormat.F32, Integer.toUnsignedLong(value))
                    : FloatFormat.F16.encode(Float.intBitsToFloat(value), Rounding.TOWARD_ZERO));
      };
    }
  }

  private static final class Reduction extends SurfaceOperation {
    private final Value source;

    /** A formatted reduction takes its sign from the surface. */
    private final AtomicFunction onSigned;

    private final AtomicFunction onOthers;

    Reduction(Decoder decoder) {
      super(
          decoder,
          0,
          MemoryAccess.Kind.REDUCTION,
          Caching.BYPASS_L1,
          new Ordering(Scope.SYSTEM, false, false, false));
      String operator = decoder.require("add", "min", "max", "and", "or");
      PtxType type = formatted ? decoder.type(B32, B64) : decoder.type(U32, U64, S32, S64, B32);
      source = Value.source(decoder, 1, type, 1);
      boolean wide = type.bits() == Long.SIZE;
      onSigned = AtomicFunctions.ofIntegers(operator, wide, formatted || type.isSigned());
      onOthers = AtomicFunctions.ofIntegers(operator, wide, type.isSigned());
    }

    @Override
    int bytes(Image surface) {
      return source.bytes();
    }

    @Override
    void perform(Warp warp, Image surface, MemoryAccess access) {
      int[] packed = warp.memory().packed();
      source.pack(warp.registers(), packed, 0);
      boolean signed = surface.format().channel().isSignedInteger();
      warp.memory().update(warp, access, signed ? onSigned : onOthers, packed, null);
    }
  }
}
