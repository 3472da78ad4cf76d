package org.simt.bench.workload.capture;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.simt.source.link.ParameterLayout;

/**
 * Spells a launch's parameter bytes as a workload's {@code args}, bit for bit.
 *
 * @param buffers the name of the buffer that starts at each address
 */
record SavedArguments(ByteBuffer bytes, Map<Long, String> buffers) {
  Object of(ParameterLayout.Parameter parameter) {
    int at = parameter.offsetBytes();
    int size = parameter.sizeBytes();
    if (parameter.aggregate() || size > Long.BYTES) {
      return fields(at, size);
    }
    return switch (parameter.type()) {
      case F16 -> fields(at, size);
      case F32 -> real(shortest(bytes.getFloat(at)), at, size);
      case F64 -> real(bytes.getDouble(at), at, size);
      default -> size == Long.BYTES ? wide(bytes.getLong(at)) : whole(at, size);
    };
  }

  static String hex(long bits) {
    return "0x" + Long.toHexString(bits);
  }

  /** The bits of what no decimal spells. */
  private Object real(double value, int at, int size) {
    return Double.isFinite(value) ? value : fields(at, size);
  }

  /** A workload's numbers are doubles, so the few digits of a float may round another way. */
  private static double shortest(float value) {
    double brief = Double.parseDouble(Float.toString(value));
    return (float) brief == value ? brief : value;
  }

  private Object wide(long value) {
    String buffer = buffers.get(value);
    return buffer != null ? buffer : value == (int) value ? value : hex(value);
  }

  private List<Map<String, Object>> fields(int start, int size) {
    int widest = Math.min(Long.BYTES, Integer.lowestOneBit(size));
    List<Map<String, Object>> fields = new ArrayList<>();
    for (int at = start, width; at < start + size; at += width) {
      boolean aligned = widest == Long.BYTES && (at - start) % Long.BYTES == 0;
      String buffer = aligned ? buffers.get(bytes.getLong(at)) : null;
      width = buffer != null ? Long.BYTES : Math.min(widest, Integer.BYTES);
      fields.add(
          buffer != null
              ? Map.of("ptr", buffer)
              : Map.of("s" + Byte.SIZE * width, whole(at, width)));
    }
    return fields;
  }

  private int whole(int at, int size) {
    return size == 1 ? bytes.get(at) : size == 2 ? bytes.getShort(at) : bytes.getInt(at);
  }
}
