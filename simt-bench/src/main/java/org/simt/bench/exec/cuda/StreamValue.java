package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import java.util.function.LongPredicate;
import org.simt.bench.exec.channel.Pointer;
import org.simt.runtime.Region;

/** A word of four or eight bytes in memory, which a stream can write or wait for. */
public record StreamValue(long address, int bytes) {
  /** A write or a wait, which a graph can hold. */
  public interface Operation extends Work {}

  /** Returns the work that writes it. */
  public Operation write(long value) {
    return stream -> {
      Region word = regionIn(stream);
      ByteBuffer data = Pointer.buffer(Long.BYTES).putLong(0, value).limit(bytes);
      stream.queue().fill(word, bytes, () -> word.write(data));
    };
  }

  /** Returns the work that ends once its value passes a test. Four bytes are sign-extended. */
  public Operation await(LongPredicate test) {
    return stream -> {
      Region word = regionIn(stream);
      Simulation simulation = stream.context().process().simulation();
      stream
          .queue()
          .hold("wait for a value", gate -> simulation.openWhen(gate, () -> test.test(peek(word))));
    };
  }

  private long peek(Region word) {
    ByteBuffer data = Pointer.buffer(bytes);
    word.peek(data);
    return bytes == Long.BYTES ? data.getLong(0) : data.getInt(0);
  }

  private Region regionIn(CudaStream stream) {
    CudaError.INVALID_VALUE.unless(address % bytes == 0);
    Place place = Place.of(stream.context().process(), Rows.at(address), Box.of(bytes), true);
    return CudaError.INVALID_VALUE.ifNull(place.region());
  }
}
