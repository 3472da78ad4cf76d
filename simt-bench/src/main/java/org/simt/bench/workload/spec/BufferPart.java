package org.simt.bench.workload.spec;

import java.util.Map;
import org.simt.DeviceBytes;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.bench.workload.data.ElementType;
import org.simt.diagnostic.InvalidInputException;

/** What a view is of: its {@code buffer}, from its {@code offsetBytes} on. */
record BufferPart(String buffer, ElementType type, long offsetBytes) {
  static BufferPart read(YamlFields fields, Map<String, BufferSpec> buffers) {
    YamlValue name = fields.required("buffer");
    BufferSpec buffer = buffers.get(name.text());
    if (buffer == null) {
      throw name.unknown("buffer", buffers.keySet());
    }
    return new BufferPart(
        buffer.name(),
        buffer.type(),
        fields.optional("offsetBytes").map(at -> at.whole(0, Long.MAX_VALUE)).orElse(0L));
  }

  /** The part, in all of its buffer's memory. */
  DeviceBytes in(DeviceBytes memory) {
    if (offsetBytes > memory.length()) {
      throw new InvalidInputException(
          "'offsetBytes' is " + offsetBytes + ", which is past the end of " + memory);
    }
    return memory.slice(offsetBytes, memory.length() - offsetBytes);
  }
}
