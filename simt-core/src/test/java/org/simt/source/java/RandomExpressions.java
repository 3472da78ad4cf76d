package org.simt.source.java;

import java.util.List;
import java.util.Random;

/**
 * Random Java expressions that never throw. For each primitive type, such as {@code int}, they use
 * the variables {@code int0} and {@code int1}, thread {@code t}'s four elements of {@code ints},
 * and the local array {@code intCells}.
 */
final class RandomExpressions {
  static final int ELEMENTS = 4;
  static final List<String> NUMBERS =
      List.of("byte", "char", "short", "int", "int", "int", "long", "float", "double");

  private final Random random;
  private final List<String> helpers;

  /** Each helper takes an int, a long and a float, and returns an int. */
  RandomExpressions(Random random, List<String> helpers) {
    this.random = random;
    this.helpers = helpers;
  }

  String of(String type, int depth) {
    if (depth <= 0) {
      return random.nextInt(4) == 0 ? literal(type) : place(type, 0);
    }
    if (random.nextInt(8) == 0) {
      return "(%s ? %s : %s)"
          .formatted(of("boolean", depth - 1), of(type, depth - 1), of(type, depth - 1));
    }
    return switch (type) {
      case "boolean" -> condition(depth - 1);
      case "int", "long" -> whole(type, depth - 1);
      case "float", "double" -> real(type, depth - 1);
      default -> cast(type, depth - 1);
    };
  }

  /** Something that can be assigned to. Only the ints' local array has a varying index. */
  String place(String type, int depth) {
    return switch (random.nextInt(6)) {
      case 0 -> "%ss[t * %d + %s]".formatted(type, ELEMENTS, index(depth));
      case 1 ->
          "%sCells[%s]"
              .formatted(type, type.equals("int") ? index(depth) : random.nextInt(ELEMENTS));
      default -> type + random.nextInt(2);
    };
  }

  String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String pick(String choices) {
    return pick(List.of(choices.split(" ", -1)));
  }

  private String index(int depth) {
    return "(%s & %d)".formatted(depth > 0 ? of("int", depth - 1) : "int0", ELEMENTS - 1);
  }

  private String literal(String type) {
    String digits =
        switch (type) {
          case "boolean" -> pick("true false");
          case "float", "double" -> pick("0.0 -0.0 1 0.1 4 -7.5 1e30 0.0/0 1.0/0");
          default -> pick("0 1 -1 2 3 7 8 10 33 255 -1000 1<<24 1<<31 0x7fffffff 1L<<63 5L<<40");
        };
    return "((%s) (%s))".formatted(type, digits);
  }

  private String cast(String type, int depth) {
    return "((%s) %s)".formatted(type, of(pick(NUMBERS), depth));
  }

  private String condition(int depth) {
    String type = pick(NUMBERS);
    return switch (random.nextInt(6)) {
      case 0, 1 -> binary("boolean", pick("&& && || || & | ^ =="), depth);
      case 2 -> '!' + of("boolean", depth);
      default -> binary(type, pick("< <= > >= == !="), depth);
    };
  }

  private String whole(String type, int depth) {
    String a = of(type, depth);
    return switch (random.nextInt(12)) {
      case 0 -> cast(type, depth);
      case 1 -> "(%s %s %s)".formatted(a, pick("<< >> >>>"), of("int", depth));
      case 2 -> "(%s %s (%s | 1))".formatted(a, pick("/ %"), of(type, depth));
      case 3 -> "(%s %s %s)".formatted(a, pick("/ %"), pick("1 2 3 7 16 100 -1 -4 0x7fffffff"));
      case 4 -> "(%s %s)".formatted(pick("- ~ Math.abs"), '(' + a + ')');
      case 5 -> "Math.%s(%s, %s)".formatted(pick("min max"), a, of(type, depth));
      case 6 -> "(%s%s)".formatted(place(type, depth), pick("++ --"));
      case 7 ->
          helpers.isEmpty()
              ? a
              : "((%s) %s(t, %s, %s, %s))"
                  .formatted(
                      type, pick(helpers), RandomMethods.ARRAYS, of("int", depth), of("float", 0));
      case 8 ->
          "(switch (%s & 3) { case 0 -> %s; case 2, 3 -> %s; default -> %s; })"
              .formatted(of("int", depth), a, of(type, 0), of(type, 0));
      default -> "(%s %s %s)".formatted(a, pick("+ + - * & | ^"), of(type, depth));
    };
  }

  private String real(String type, int depth) {
    return switch (random.nextInt(8)) {
      case 0, 1 -> cast(type, depth);
      case 2 ->
          "((%s) %s(%s))"
              .formatted(type, pick("- Math.abs Math.sqrt Math.floor Math.rint"), of(type, depth));
      case 3 -> "Math.%s(%s, %s)".formatted(pick("min max"), of(type, depth), of(type, depth));
      default -> binary(type, pick("+ + - - * * / / %"), depth);
    };
  }

  private String binary(String type, String operator, int depth) {
    return "(%s %s %s)".formatted(of(type, depth), operator, of(type, depth));
  }
}
