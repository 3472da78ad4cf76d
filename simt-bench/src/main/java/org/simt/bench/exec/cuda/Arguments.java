package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import java.util.List;
import org.simt.bench.exec.channel.Pointer;
import org.simt.source.link.ParameterLayout;

/** Copies a launch's arguments from the program. Their sizes are the kernel's own. */
public final class Arguments {
  private static final long END = 0;
  private static final long BUFFER_POINTER = 1;
  private static final long BUFFER_SIZE = 2;

  private Arguments() {}

  /**
   * Returns the parameter bytes.
   *
   * @param pointers one for each parameter, or null
   * @param extra the driver's other way, a list of options that name one packed buffer; or null
   */
  public static byte[] read(CudaFunction function, Pointer pointers, Pointer extra) {
    ParameterLayout layout = function.kernel().layout();
    CudaError.INVALID_VALUE.unless(pointers.isNull() || extra.isNull());
    byte[] bytes = new byte[layout.sizeBytes()];
    ByteBuffer packed = Pointer.view(bytes);
    if (extra.isNull()) {
      ByteBuffer addresses = pointers.read(layout.parameters().size() * Long.BYTES);
      for (ParameterLayout.Parameter each : layout.parameters()) {
        pointers
            .memory()
            .read(addresses.getLong(), packed.slice(each.offsetBytes(), each.sizeBytes()));
      }
    } else {
      readPacked(function, extra, packed);
    }
    return bytes;
  }

  /**
   * Returns where each argument lies in a packed buffer. Machine code aligns them within its
   * constant bank, where they do not come first. That shows once one is aligned to over 16 bytes.
   */
  public static int[] offsets(CudaFunction function) {
    int capability = function.context().process().capability();
    int start = capability < 90 ? 0x160 : capability < 100 ? 0x210 : 0x380;
    return ParameterLayout.offsetsAfter(start, function.kernel().function());
  }

  /** Gives the program an array of pointers to copies of a launch's arguments. */
  static long give(Call call, KernelWork launch, Loan loan) {
    List<ParameterLayout.Parameter> all = launch.function().kernel().layout().parameters();
    // The copies come after the array, as aligned as malloc's memory is.
    int copiesAt = (all.size() / 2 + 1) * 2 * Long.BYTES;
    ByteBuffer both = Pointer.buffer(copiesAt + launch.parameters().length);
    long address = loan.room(call, both.capacity()).address();
    all.forEach(each -> both.putLong(address + copiesAt + each.offsetBytes()));
    call.at(address).write(both.put(copiesAt, launch.parameters()));
    return address;
  }

  private static void readPacked(CudaFunction function, Pointer options, ByteBuffer packed) {
    long address = 0;
    long bytes = 0;
    for (Pointer option = options; option.getLong() != END; option = option.plus(2L * Long.BYTES)) {
      long key = option.getLong();
      CudaError.INVALID_VALUE.unless(key == BUFFER_POINTER || key == BUFFER_SIZE);
      Pointer value = option.plus(Long.BYTES).getPointer();
      address = key == BUFFER_POINTER ? value.address() : address;
      bytes = key == BUFFER_SIZE ? value.getLong() : bytes;
    }
    List<ParameterLayout.Parameter> all = function.kernel().layout().parameters();
    int[] offsets = offsets(function);
    for (int i = 0; i < offsets.length; i++) {
      ByteBuffer argument = packed.slice(all.get(i).offsetBytes(), all.get(i).sizeBytes());
      CudaError.INVALID_VALUE.unless(bytes >= offsets[i] + argument.capacity());
      options.memory().read(address + offsets[i], argument);
    }
  }
}
