package org.simt.bench.exec.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.code.CodeException;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;

/**
 * A list of {@code CUjit_option}, each with a word that is a value, a pointer or a result. Those
 * not named here choose how machine code is made, which simt's compiler model decides for itself.
 */
final class JitOptions {
  private static final int MOST = 1024;

  private static final int MAX_REGISTERS = 0;
  private static final int WALL_TIME = 2;
  private static final int INFO_LOG = 3;
  private static final int ERROR_LOG = 5;

  private record Option(Pointer word, long value) {}

  private final Map<Integer, Option> given = new HashMap<>();

  /** Reads the options, and sets their results to what a success leaves. */
  JitOptions(Call call, int count, long keys, long words) {
    CudaError.INVALID_VALUE.unless(count >= 0 && count <= MOST);
    ByteBuffer names = call.at(keys).read(count * Integer.BYTES);
    for (long i = 0; i < count; i++) {
      Pointer word = call.at(words + i * Long.BYTES);
      given.put(names.getInt(), new Option(word, word.getLong()));
    }
    log(INFO_LOG, "");
    log(ERROR_LOG, "");
    if (given.containsKey(WALL_TIME)) {
      given.get(WALL_TIME).word.putInt(0);
    }
  }

  /** Returns the most registers that a thread may have, or else {@code unset}. */
  int registerCap(int unset) {
    Option cap = given.get(MAX_REGISTERS);
    return cap == null ? unset : Math.max(0, (int) cap.value);
  }

  /** Does some work. If the code is refused, the error log says why. */
  <T> T logging(Supplier<T> work) {
    try {
      return work.get();
    } catch (CodeException e) {
      log(ERROR_LOG, String.valueOf(e.getMessage()));
      throw e;
    }
  }

  /** A log's size is the next option. It comes as the room, and goes back as what was filled. */
  private void log(int key, String text) {
    Option buffer = given.get(key);
    Option size = given.get(key + 1);
    if (buffer != null && size != null && buffer.value != 0) {
      long room = Integer.toUnsignedLong((int) size.value);
      buffer.word.memory().at(buffer.value).putText(text, room);
      size.word.putLong(text.isEmpty() ? 0 : Math.min(text.getBytes(UTF_8).length + 1, room));
    }
  }
}
