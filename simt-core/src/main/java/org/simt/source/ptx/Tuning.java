package org.simt.source.ptx;

import java.util.List;
import java.util.Map;

/**
 * The directives between a function's parameters and its body.
 *
 * @param directives each directive's numbers by its name without the dot: {@code maxntid}, {@code
 *     reqntid}, {@code minnctapersm}, {@code maxnreg}, {@code reqnctapercluster}, {@code noreturn}
 *     and the like
 * @param pragmas the strings of {@code .pragma} that cover the whole function, the module's
 *     included
 */
public record Tuning(Map<String, List<Integer>> directives, List<String> pragmas) {

  /** Whether the function carries the directive. */
  public boolean has(String directive) {
    return directives.containsKey(directive);
  }

  /** The numbers of the directive, or none when the function does not carry it. */
  public List<Integer> values(String directive) {
    return directives.getOrDefault(directive, List.of());
  }
}
