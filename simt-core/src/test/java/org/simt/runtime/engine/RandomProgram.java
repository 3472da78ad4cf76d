package org.simt.runtime.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;

/**
 * A program of nested branches, loops and early exits, in two forms: PTX for {@link TinyKernel},
 * and Java that runs one thread. A thread has three values, and adds to its own word of memory.
 */
final class RandomProgram {
  private static final int VALUES = 3;
  private static final int DEEPEST = 4;

  private enum Flow {
    NEXT,
    BREAK,
    CONTINUE,
    EXIT
  }

  /** The values, and then the word of memory. */
  private interface Step {
    Flow run(int[] thread);
  }

  private record Arithmetic(String opcode, IntBinaryOperator function) {}

  private static final List<Arithmetic> ARITHMETIC =
      List.of(
          new Arithmetic("add.u32", Integer::sum),
          new Arithmetic("sub.u32", (a, b) -> a - b),
          new Arithmetic("xor.b32", (a, b) -> a ^ b),
          new Arithmetic("mul.hi.s32", (a, b) -> (int) (((long) a * b) >> 32)));

  private final SplittableRandom random;
  private final StringBuilder ptx = new StringBuilder();
  private final Step body;
  private int labels;

  RandomProgram(long seed) {
    random = new SplittableRandom(seed);
    for (int value = 0; value < VALUES; value++) {
      emit("mad.lo.u32 %%r%d, %%i, %d, 77;", value, multiplier(value));
    }
    List<Step> steps = List.of(block(0, -1), block(0, -1), accumulate(0), accumulate(1));
    body = inOrder(steps);
  }

  String ptx() {
    return ptx.toString();
  }

  /** The word that a thread leaves when it runs alone. */
  int resultOf(int threadIndex) {
    int[] thread = new int[VALUES + 1];
    for (int value = 0; value < VALUES; value++) {
      thread[value] = threadIndex * multiplier(value) + 77;
    }
    body.run(thread);
    return thread[VALUES];
  }

  private static int multiplier(int value) {
    return 0x9E3779B1 * (2 * value + 1);
  }

  private Step block(int depth, int loop) {
    List<Step> steps = new ArrayList<>();
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      steps.add(
          switch (random.nextInt(depth < DEEPEST ? 9 : 5)) {
            case 0, 1 -> compute();
            case 2, 3 -> accumulate(random.nextInt(VALUES));
            case 4 -> leave(loop);
            case 5, 6 -> choose(depth, loop);
            default -> repeat(depth);
          });
    }
    return inOrder(steps);
  }

  private static Step inOrder(List<Step> steps) {
    return thread -> {
      Flow flow = Flow.NEXT;
      for (int i = 0; i < steps.size() && flow == Flow.NEXT; i++) {
        flow = steps.get(i).run(thread);
      }
      return flow;
    };
  }

  private Step compute() {
    Arithmetic arithmetic = ARITHMETIC.get(random.nextInt(ARITHMETIC.size()));
    int to = random.nextInt(VALUES);
    int from = (to + 1 + random.nextInt(VALUES - 1)) % VALUES;
    emit("%s %%r%2$d, %%r%2$d, %%r%3$d;", arithmetic.opcode(), to, from);
    return thread -> {
      thread[to] = arithmetic.function().applyAsInt(thread[to], thread[from]);
      return Flow.NEXT;
    };
  }

  private Step accumulate(int value) {
    emit("ld.global.u32 %%r4, [%%mine]; mad.lo.u32 %%r4, %%r4, 31, %%r%d;", value);
    emit("st.global.u32 [%%mine], %%r4;");
    return thread -> {
      thread[VALUES] = 31 * thread[VALUES] + thread[value];
      return Flow.NEXT;
    };
  }

  private Step leave(int loop) {
    Flow flow = loop < 0 ? Flow.EXIT : Flow.values()[1 + random.nextInt(3)];
    int value = random.nextInt(VALUES);
    int mask =
        ifClear(value, flow == Flow.EXIT ? 7 : 3, flow == Flow.EXIT ? "ret" : "bra " + flow + loop);
    return thread -> (thread[value] & mask) == 0 ? flow : Flow.NEXT;
  }

  private Step choose(int depth, int loop) {
    int label = labels++;
    int value = random.nextInt(VALUES);
    int mask = ifClear(value, 1, "bra ELSE" + label);
    Step taken = block(depth + 1, loop);
    emit("bra JOIN%1$d; ELSE%1$d:", label);
    Step otherwise = random.nextBoolean() ? block(depth + 1, loop) : thread -> Flow.NEXT;
    emit("JOIN%d:", label);
    return thread -> ((thread[value] & mask) != 0 ? taken : otherwise).run(thread);
  }

  /** One to four trips, whose number half of the time differs from lane to lane. */
  private Step repeat(int depth) {
    int label = labels++;
    int value = random.nextInt(VALUES);
    int varying = random.nextBoolean() ? 3 : 0;
    int least = varying == 0 ? 1 + random.nextInt(4) : 1;
    String left = "%r" + (8 + depth);
    emit("and.b32 %1$s, %%r%2$d, %3$d; add.u32 %1$s, %1$s, %4$d;", left, value, varying, least);
    emit("LOOP%d:", label);
    Step trip = block(depth + 1, label);
    emit("CONTINUE%d: sub.u32 %2$s, %2$s, 1; setp.ne.u32 %%p0, %2$s, 0;", label, left);
    emit("@%%p0 bra LOOP%1$d; BREAK%1$d:", label);
    return thread -> {
      for (int trips = (thread[value] & varying) + least; trips > 0; trips--) {
        Flow flow = trip.run(thread);
        if (flow == Flow.BREAK || flow == Flow.EXIT) {
          return flow == Flow.EXIT ? flow : Flow.NEXT;
        }
      }
      return Flow.NEXT;
    };
  }

  /** Jumps if some bits of a value, the given ones moved to a random place, are all clear. */
  private int ifClear(int value, int bits, String jump) {
    int mask = bits << random.nextInt(24);
    emit("and.b32 %%r4, %%r%d, %d; setp.eq.u32 %%p0, %%r4, 0; @%%p0 %s;", value, mask, jump);
    return mask;
  }

  private void emit(String format, Object... arguments) {
    ptx.append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }
}
