package org.simt.source.java;

import static java.util.stream.Collectors.joining;
import static org.simt.source.java.RandomExpressions.ELEMENTS;
import static org.simt.source.java.RandomExpressions.NUMBERS;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes a random kernel {@code kernelN}, which calls {@code threadN} with the thread's id. That
 * method uses nothing of a GPU, always ends, and touches only the thread's own elements.
 */
final class RandomMethods {
  static final String ARRAYS = forEachType("%ss", ", ");
  private static final String PARAMETERS = forEachType("%1$s[] %1$ss", ", ");
  private static final int DEPTH = 2;

  private final Random random;
  private final RandomExpressions expressions;
  private final List<String> loops = new ArrayList<>();
  private int names;

  private RandomMethods(Random random, List<String> helpers) {
    this.random = random;
    this.expressions = new RandomExpressions(random, helpers);
  }

  static String source(int seed) {
    Random random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
    String helper = "helper" + seed;
    return """
    static void kernel%1$d(%2$s) { thread%1$d(Simt.globalIdX(), %3$s); }
    public static void thread%1$d(int t, %2$s) { body%1$d(t, %3$s, t, 1); }
    %4$s%5$s"""
        .formatted(
            seed,
            PARAMETERS,
            ARRAYS,
            new RandomMethods(random, List.of(helper)).method("body" + seed, 8, DEPTH),
            new RandomMethods(random, List.of()).method(helper, 2, 1));
  }

  private static String forEachType(String format, String separator) {
    return Primitives.TYPES.stream().map(format::formatted).collect(joining(separator));
  }

  private String method(String name, int statements, int depth) {
    String own = "%1$ss[t * " + ELEMENTS;
    String variables = "%1$s %1$s0 = " + own + "], %1$s1 = " + own + " + 1];\n";
    return "static int %s(int t, %s, int a, float b) {\n".formatted(name, PARAMETERS)
        + forEachType(variables + "%1$s[] %1$sCells = new %1$s[" + ELEMENTS + "];\n", "")
        + "int1 += a; float1 += b;\n"
        + block(statements, depth)
        + forEachType(own + " + 2] = %1$s0; " + own + " + 3] = %1$s1;\n", "")
        + "return int0 + intCells[1];\n}\n";
  }

  private String block(int statements, int depth) {
    StringBuilder text = new StringBuilder("{\n");
    for (int i = 0; i < statements; i++) {
      text.append(depth > 0 && random.nextBoolean() ? compound(depth - 1) : simple()).append('\n');
    }
    return text.append("}\n").toString();
  }

  private String simple() {
    String type = random.nextInt(8) == 0 ? "boolean" : expressions.pick(NUMBERS);
    String place = expressions.place(type, 1);
    int choice = random.nextInt(10);
    if (choice == 0) {
      return "if (%s & (t & 3) == 0) return %s;".formatted(condition(), expressions.of("int", 1));
    } else if (choice < 3 && !loops.isEmpty()) {
      return "if (%s) %s %s;"
          .formatted(condition(), expressions.pick("break continue"), expressions.pick(loops));
    } else if (choice < 6 && !type.equals("boolean")) {
      String operand = expressions.of(expressions.pick(NUMBERS), DEPTH);
      return "%s %s %s;".formatted(place, expressions.pick("+= -= *="), operand);
    }
    return "%s = %s;".formatted(place, expressions.of(type, DEPTH));
  }

  private String compound(int depth) {
    return switch (random.nextInt(7)) {
      case 0 -> "if (%s) %s".formatted(condition(), block(2, depth));
      case 1 -> "if (%s) %s else %s".formatted(condition(), block(2, depth), block(1, depth));
      case 2 ->
          "switch (%s %% 5) { case 0: %s case 1: %s break; case %s: break; default: %s }"
              .formatted(
                  expressions.of("int", 1),
                  block(1, depth),
                  block(1, depth),
                  expressions.pick("2 -3 1000"),
                  block(1, depth));
      default -> loop(depth);
    };
  }

  private String loop(int depth) {
    String label = "loop" + names++;
    String trips = random.nextBoolean() ? "3" : '(' + expressions.of("int", 1) + " & 7)";
    loops.add(label);
    String body = block(2, depth);
    loops.remove(label);
    String form =
        switch (random.nextInt(5)) {
          case 0 -> "{ int %1$sTrip = 0; %1$s: do %3$s while (++%1$sTrip < %2$s); }";
          case 1 -> "{ int %1$sTrip = %2$s; %1$s: while (%1$sTrip-- > 0 && %4$s) %3$s }";
          case 2 -> "%1$s: for (int %1$sCell : intCells) { int0 += %1$sCell; %3$s }";
          default -> "%1$s: for (int %1$sI = 0; %1$sI < %2$s; %1$sI++) { int1 ^= %1$sI; %3$s }";
        };
    return form.formatted(label, trips, body, "(boolean0 || " + condition() + ')');
  }

  private String condition() {
    return expressions.of("boolean", DEPTH);
  }
}
