package org.simt.bench.fuzz;

import org.simt.bench.exec.code.CodeException;
import org.simt.bench.exec.code.DeviceCode;
import org.simt.bench.exec.code.ImageBytes;
import org.simt.config.GpuConfig;
import org.simt.runtime.Driver;

/**
 * Jazzer's target for a program's device code. Whatever the bytes, they are refused with one of
 * CUDA's errors, or they load. A wrapper's pointers are offsets into them.
 */
public final class ImageFuzzer {
  private static final GpuConfig H100 = GpuConfig.h100();

  private ImageFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    loads(input);
  }

  static boolean loads(byte[] image) {
    try {
      DeviceCode code = DeviceCode.read(ImageBytes.of("image", image), 0, 90, "image");
      code.load(new Driver(H100, 1).contexts().get(0));
      return true;
    } catch (CodeException refused) {
      return false;
    }
  }
}
