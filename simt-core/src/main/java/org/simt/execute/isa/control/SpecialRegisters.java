package org.simt.execute.isa.control;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import org.simt.diagnostic.spelling.Spelling;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.ParameterBank;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/** {@code mov} from a special register. */
public final class SpecialRegisters {
  /** What a misspelt name is compared with. */
  private static final List<String> COMMON_NAMES =
      List.of(
          "%tid.x",
          "%ntid.x",
          "%ctaid.x",
          "%nctaid.x",
          "%laneid",
          "%warpid",
          "%smid",
          "%nsmid",
          "%gridid",
          "%lanemask_lt",
          "%clock",
          "%clock64",
          "%globaltimer",
          "%dynamic_smem_size");

  private SpecialRegisters() {}

  /** A special register's width: 1 for the one predicate. */
  public static int bits(String name) {
    return switch (name) {
      case "%is_explicit_cluster" -> 1;
      case "%gridid", "%globaltimer", "%current_graph_exec" -> Long.SIZE;
      default -> name.endsWith("64") ? Long.SIZE : Integer.SIZE;
    };
  }

  /** Whether {@code mov} may read only the low bits, as it did when the register was narrower. */
  public static boolean wasNarrower(String name) {
    return List.of("%tid", "%ntid", "%ctaid", "%nctaid", "%gridid").contains(name);
  }

  public static Operation decode(Decoder decoder, String name) {
    decoder.expectOperands(2);
    decoder.type();
    if (name.equals("%is_explicit_cluster")) {
      return isExplicitCluster(decoder.predicateResult(decoder.operand(0)));
    }
    Operand.Register result = decoder.register(decoder.operand(0));
    int dot = name.indexOf('.');
    if (dot >= 0) {
      int axis = dot == name.length() - 2 ? "xyz".indexOf(name.charAt(dot + 1)) : -1;
      if (axis < 0) {
        throw unknown(decoder, name);
      }
      return switch (name.substring(0, dot)) {
        case "%tid" -> new ReadThreadId(decoder.wordResult(result), axis);
        case "%ctaid" -> uniform(result, warp -> warp.block().coordinate(axis));
        case "%ntid" -> uniform(result, warp -> warp.grid().blockSize().along(axis));
        case "%nctaid" -> uniform(result, warp -> warp.grid().size().along(axis));
        case "%clusterid" ->
            uniform(
                result, warp -> warp.block().coordinate(axis) / warp.grid().cluster().along(axis));
        case "%nclusterid" ->
            uniform(
                result, warp -> warp.grid().size().along(axis) / warp.grid().cluster().along(axis));
        case "%cluster_ctaid" ->
            uniform(
                result, warp -> warp.block().coordinate(axis) % warp.grid().cluster().along(axis));
        case "%cluster_nctaid" -> uniform(result, warp -> warp.grid().cluster().along(axis));
        default -> throw unknown(decoder, name);
      };
    }
    return switch (name) {
      case "%laneid" -> byLane(decoder, lane -> lane);
      case "%lanemask_eq" -> byLane(decoder, lane -> 1 << lane);
      case "%lanemask_lt" -> byLane(decoder, Lanes::lowest);
      case "%lanemask_le" -> byLane(decoder, lane -> Lanes.lowest(lane + 1));
      case "%lanemask_ge" -> byLane(decoder, lane -> ~Lanes.lowest(lane));
      case "%lanemask_gt" -> byLane(decoder, lane -> ~Lanes.lowest(lane + 1));
      case "%warpid" -> uniform(result, Warp::slot);
      case "%nwarpid" -> uniform(result, warp -> warp.grid().device().warpsPerSm());
      case "%smid" -> uniform(result, warp -> warp.processor().id());
      case "%nsmid" -> uniform(result, warp -> warp.grid().device().sms());
      case "%gridid" -> uniform(result, warp -> warp.grid().id());
      case "%cluster_ctarank" -> uniform(result, warp -> warp.block().rank());
      case "%cluster_nctarank" -> uniform(result, warp -> warp.block().cluster().size());
      case "%dynamic_smem_size" ->
          uniform(result, warp -> warp.grid().parameters()[ParameterBank.DYNAMIC_SHARED_BYTES / 4]);
      case "%total_smem_size" -> uniform(result, SpecialRegisters::allocatedSharedBytes);
      case "%aggr_smem_size" ->
          uniform(
              result,
              warp -> warp.grid().sharedBytes() + warp.grid().device().reservedSharedBytes());
      // The driver passes a cooperative grid's workspace in these two, high half first.
      case "%envreg1" -> uniform(result, warp -> warp.grid().syncWorkspace() >>> 32);
      case "%envreg2" -> uniform(result, warp -> warp.grid().syncWorkspace());
      case "%clock", "%clock64" -> clock(result, warp -> warp.processor().cycle());
      case "%clock_hi" -> clock(result, warp -> warp.processor().cycle() >>> 32);
      case "%globaltimer", "%globaltimer_lo" -> clock(result, SpecialRegisters::nanoseconds);
      case "%globaltimer_hi" -> clock(result, warp -> nanoseconds(warp) >>> 32);
      default -> {
        if (!name.matches("%envreg([12]?\\d|3[01])|%pm[0-7](_64)?")) {
          throw unknown(decoder, name);
        }
        yield uniform(result, warp -> 0);
      }
    };
  }

  private static Operation isExplicitCluster(int result) {
    return new Operation() {
      @Override
      public void execute(Warp warp, int lanes) {
        warp.registers().setPredicate(result, warp.grid().explicitCluster() ? Lanes.ALL : 0, lanes);
      }
    };
  }

  private static RuntimeException unknown(Decoder decoder, String name) {
    return decoder.refuse(
        name
            + " is neither declared nor a special register"
            + Spelling.suggest(name, COMMON_NAMES));
  }

  private static long allocatedSharedBytes(Warp warp) {
    long unit = warp.grid().device().sharedUnitBytes();
    return (warp.grid().sharedBytes() + unit - 1) / unit * unit;
  }

  private static long nanoseconds(Warp warp) {
    return (long) (warp.processor().cycle() / warp.grid().device().cyclesPerNanosecond());
  }

  private static Operation uniform(Operand.Register result, ToLongFunction<Warp> value) {
    return new ReadUniform(result, value, Operation.Kind.COMPUTE);
  }

  private static Operation clock(Operand.Register result, ToLongFunction<Warp> value) {
    ToLongFunction<Warp> reading =
        warp -> {
          warp.polls().readClock(warp.activeLanes());
          return value.applyAsLong(warp);
        };
    return new ReadUniform(result, reading, Operation.Kind.ORDERED);
  }

  private static Operation byLane(Decoder decoder, IntUnaryOperator value) {
    int result = decoder.wordResult(decoder.operand(0));
    int[] row = new int[Lanes.COUNT];
    Arrays.setAll(row, value);
    return new Operation() {
      @Override
      public void execute(Warp warp, int lanes) {
        warp.registers().setWord(result, row, lanes);
      }
    };
  }

  private static final class ReadThreadId extends Operation {
    private final int result;
    private final int axis;

    ReadThreadId(int result, int axis) {
      this.result = result;
      this.axis = axis;
    }

    @Override
    public void execute(Warp warp, int lanes) {
      warp.registers().setWord(result, warp.threadIds(axis), lanes);
    }
  }

  private static final class ReadUniform extends Operation {
    private final Operand.Register result;
    private final ToLongFunction<Warp> value;
    private final Kind kind;

    ReadUniform(Operand.Register result, ToLongFunction<Warp> value, Kind kind) {
      this.result = result;
      this.value = value;
      this.kind = kind;
    }

    @Override
    public void execute(Warp warp, int lanes) {
      long bits = value.applyAsLong(warp);
      if (result.isWide()) {
        warp.registers().fillWide(result.index(), bits, lanes);
      } else {
        warp.registers().fillWord(result.index(), (int) bits & Lanes.lowest(result.bits()), lanes);
      }
    }

    @Override
    public Kind kind() {
      return kind;
    }
  }
}
