package org.simt.execute.isa.tensor;

/**
 * The elements of A or B as doubles, decoded once for all the sums that they take part in, and the
 * two loops that multiply them.
 *
 * <p>A line is cut into runs of four elements. Each array holds one run of every line, with the
 * same element of neighbouring lines side by side. A loop over the lines then has constant offsets
 * and a short body, and HotSpot 17 turns it into vector instructions. With runs of eight it does
 * not.
 */
final class Factors {
  static final int RUN = 4;

  /** From an element to the next of its line. The padding spreads them over the host's cache. */
  private static final int STEP = Workspace.MOST_COLUMNS + 8;

  private static final int MOST_RUNS = 32;

  private final double[][] runs = new double[MOST_RUNS][RUN * STEP];

  double get(int line, int place) {
    return runs[place / RUN][place % RUN * STEP + line];
  }

  void set(int line, int place, double value) {
    runs[place / RUN][place % RUN * STEP + line] = value;
  }

  void setRun(int line, int run, double first, double second, double third, double fourth) {
    double[] values = runs[run];
    values[line] = first;
    values[line + STEP] = second;
    values[line + 2 * STEP] = third;
    values[line + 3 * STEP] = fourth;
  }

  /** Adds a run's products, in order, of one line with each of the first lines of others. */
  void addProducts(int line, int run, Factors others, int lines, double[] sums) {
    double[] a = runs[run];
    double[] b = others.runs[run];
    double a0 = a[line];
    double a1 = a[line + STEP];
    double a2 = a[line + 2 * STEP];
    double a3 = a[line + 3 * STEP];
    for (int i = 0; i < lines; i++) {
      double sum = Math.fma(a1, b[i + STEP], Math.fma(a0, b[i], sums[i]));
      sums[i] = Math.fma(a3, b[i + 3 * STEP], Math.fma(a2, b[i + 2 * STEP], sum));
    }
  }

  /** As {@link #addProducts}, but each product has its sum's offset added to it first. */
  void addOffsetProducts(
      int line, int run, Factors others, int lines, double[] offsets, double[] sums) {
    double[] a = runs[run];
    double[] b = others.runs[run];
    double a0 = a[line];
    double a1 = a[line + STEP];
    double a2 = a[line + 2 * STEP];
    double a3 = a[line + 3 * STEP];
    for (int i = 0; i < lines; i++) {
      double offset = offsets[i];
      sums[i] =
          sums[i]
              + Math.fma(a0, b[i], offset)
              + Math.fma(a1, b[i + STEP], offset)
              + Math.fma(a2, b[i + 2 * STEP], offset)
              + Math.fma(a3, b[i + 3 * STEP], offset);
    }
  }
}
