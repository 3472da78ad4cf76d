package org.simt.bench.workload.spec;

import java.util.List;
import org.simt.bench.io.yaml.YamlValue;

/** The size of a grid or a cluster in blocks, or of a block in threads. */
public record Extent(int x, int y, int z) {
  /** Reads one to three numbers. */
  public static Extent read(YamlValue value) {
    List<YamlValue> sizes = value.items();
    if (sizes.isEmpty() || sizes.size() > 3) {
      throw value.expected("one to three numbers");
    }
    return new Extent(size(sizes, 0), size(sizes, 1), size(sizes, 2));
  }

  /** The product of the three sizes. */
  public long count() {
    return (long) ((double) x * y * z);
  }

  /** The three sizes. */
  public List<Integer> sizes() {
    return List.of(x, y, z);
  }

  /** Each size raised to a multiple of the other's. */
  Extent roundedUpTo(Extent unit) {
    return new Extent(roundUp(x, unit.x), roundUp(y, unit.y), roundUp(z, unit.z));
  }

  @Override
  public String toString() {
    return x + (y > 1 || z > 1 ? "x" + y : "") + (z > 1 ? "x" + z : "");
  }

  private static int roundUp(long size, int unit) {
    return (int) Math.min(Integer.MAX_VALUE, (size + unit - 1) / unit * unit);
  }

  private static int size(List<YamlValue> sizes, int axis) {
    return axis < sizes.size() ? sizes.get(axis).intAtLeast(1) : 1;
  }
}
