package org.simt.execute.isa;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The size of a matrix product: A is m by k, B is k by n, and C and D are m by n. */
public record Shape(int m, int n, int k) {
  private static final Pattern MODIFIER = Pattern.compile("m(\\d{1,3})n(\\d{1,3})k(\\d{1,3})");

  /** The shape that a modifier such as {@code m16n8k8} names, if it names one. */
  static @Nullable Shape named(String modifier) {
    Matcher sizes = MODIFIER.matcher(modifier);
    return sizes.matches() ? new Shape(size(sizes, 1), size(sizes, 2), size(sizes, 3)) : null;
  }

  private static int size(Matcher sizes, int group) {
    return Integer.parseInt(sizes.group(group));
  }

  /** The multiplications that the product takes. */
  public int products() {
    return m * n * k;
  }

  @Override
  public String toString() {
    return "m" + m + "n" + n + "k" + k;
  }
}
