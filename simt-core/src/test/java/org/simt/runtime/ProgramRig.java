package org.simt.runtime;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.simt.config.GpuConfig;
import org.simt.profile.Profile;
import org.simt.runtime.launch.LaunchOptions;
import org.simt.runtime.launch.LaunchShape;
import org.simt.runtime.launch.LoadedModule;

/** A machine for a whole program, and short kernels of two pointers to run on it. */
final class ProgramRig {
  static final LaunchOptions TIMED = LaunchOptions.DEFAULT;
  static final LaunchOptions FUNCTIONAL = TIMED.asFunctional();

  /**
   * A body has the pointers in %a and %b, its thread's number in %i, and their words in %ai, %bi.
   */
  private static final String PTX =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      %s
      .visible .entry k(.param .u64 a, .param .u64 b) {
        .reg .b32 %%i, %%r<8>;
        .reg .b64 %%a, %%b, %%ai, %%bi, %%rd<4>;
        .reg .pred %%p;
        ld.param.u64 %%a, [a];
        ld.param.u64 %%b, [b];
        mov.u32 %%r0, %%ctaid.x;
        mov.u32 %%r1, %%ntid.x;
        mov.u32 %%r2, %%tid.x;
        mad.lo.u32 %%i, %%r0, %%r1, %%r2;
        mad.wide.u32 %%ai, %%i, 4, %%a;
        mad.wide.u32 %%bi, %%i, 4, %%b;
        %s
        ret;
      }
      """;

  final List<String> warnings = new ArrayList<>();
  final Driver driver;
  final Context gpu;

  ProgramRig() {
    this(GpuConfig.tiny(), 1);
  }

  ProgramRig(GpuConfig config, int gpus) {
    driver = Driver.forProgram(config, gpus, warnings::add);
    gpu = driver.contexts().get(0);
  }

  static LoadedModule load(Context gpu, String variables, String body) {
    return gpu.load("k.ptx", PTX.formatted(variables, body));
  }

  LaunchShape kernel(String variables, String body, int blocks, int threads) {
    return LaunchShape.of(load(gpu, variables, body).kernel("k"), blocks, 1, 1)
        .withBlock(threads, 1, 1);
  }

  Profile run(LaunchShape shape, LaunchOptions options, long a, long b) {
    return gpu.launch(shape, options, pointers(a, b)).profile();
  }

  Region upload(int... words) {
    Region region = gpu.allocate(Placement.DEVICE, (long) words.length * Integer.BYTES);
    ByteBuffer bytes = littleEndian(words.length * Integer.BYTES);
    bytes.asIntBuffer().put(words);
    region.write(bytes);
    return region;
  }

  static int[] download(Region region) {
    ByteBuffer bytes = littleEndian((int) region.sizeBytes());
    region.read(bytes);
    int[] words = new int[bytes.capacity() / Integer.BYTES];
    bytes.flip().asIntBuffer().get(words);
    return words;
  }

  static byte[] pointers(long a, long b) {
    return littleEndian(2 * Long.BYTES).putLong(a).putLong(b).array();
  }

  static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Memory of the program, which counts the calls that reach it. */
  static final class HostBytes implements Backing {
    final byte[] array;
    final ByteBuffer bytes;
    int reads;
    int writes;
    boolean still;

    HostBytes(Region mirrored) {
      array = new byte[(int) mirrored.sizeBytes()];
      bytes = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
      mirrored.mirror(this);
    }

    @Override
    public boolean isStill() {
      return still;
    }

    @Override
    public void read(long offset, ByteBuffer target) {
      reads++;
      target.put(bytes.slice((int) offset, target.remaining()));
    }

    @Override
    public void write(long offset, ByteBuffer source) {
      writes++;
      bytes.slice((int) offset, source.remaining()).put(source);
    }
  }
}
