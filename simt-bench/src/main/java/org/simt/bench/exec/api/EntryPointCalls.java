package org.simt.bench.exec.api;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.bench.exec.channel.Library;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.channel.Stub;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;

/** Finding the driver's functions by name. */
final class EntryPointCalls {
  private static final int PER_THREAD_STREAM = 2;
  private static final int SYMBOL_NOT_FOUND = 1;
  private static final int VERSION_NOT_SUFFICIENT = 2;
  private static final int NEWEST_VERSION = 13_990;

  /** The start of the id of a table that NVRTC and nvJitLink ask for, and can do without. */
  private static final long COMPILERS_TABLE = 0x41cce63ad35191daL;

  /** CMake looks for a GPU with this program of its own, and goes on if it finds none. */
  private static final String CMAKE_PROBE = "CMakeDetermineCompilerABI_CUDA.bin";

  /** The number of each of the driver's stubs. */
  private static final class Numbered {
    static final Map<String, Integer> BY_NAME = new HashMap<>();

    static {
      for (int i = 0; i < Functions.ALL.size(); i++) {
        Stub stub = Functions.ALL.get(i).stub();
        if (stub.library() == Library.DRIVER) {
          BY_NAME.put(stub.name(), i);
        }
      }
    }
  }

  private EntryPointCalls() {}

  @Serves(value = "cuGetProcAddress", when = Serves.When.ALWAYS)
  static void find(Call call, Pointer name, Pointer function, int version, long flags) {
    findWithStatus(call, name, function, version, flags, call.at(0));
    CudaError.NOT_FOUND.unless(function.getLong() != 0);
  }

  @Serves(
      value = {"cuGetProcAddress_v2", "cudaGetDriverEntryPointByVersion"},
      when = Serves.When.ALWAYS)
  static void findWithStatus(
      Call call, Pointer name, Pointer function, int version, long flags, Pointer status) {
    boolean perThread = flags == PER_THREAD_STREAM || (flags == 0 && call.perThread());
    CudaError.INVALID_VALUE.unless(
        version <= NEWEST_VERSION && flags >= 0 && flags <= PER_THREAD_STREAM);
    String plain = name.getText();
    Integer number = null;
    int result = SYMBOL_NOT_FOUND;
    for (String suffix :
        plain.contains("_") ? List.<String>of() : List.of("", "_v2", "_v3", "_v4")) {
      Integer found = Numbered.BY_NAME.get(plain + suffix);
      if (found != null && version >= Functions.ALL.get(found).since()) {
        number = found;
        for (String streams : perThread ? List.of("_ptsz", "_ptds") : List.<String>of()) {
          number = Numbered.BY_NAME.getOrDefault(plain + suffix + streams, number);
        }
      } else if (found != null) {
        result = VERSION_NOT_SUFFICIENT;
      }
    }
    function.putLong(number == null ? 0 : call.process().driverFunction(number));
    status.offerInt(number == null ? result : 0);
  }

  @Serves("cudaGetDriverEntryPoint")
  static void findForRuntime(
      Call call, Pointer name, Pointer function, long flags, Pointer status) {
    int version = call.library() == Library.RUNTIME_12 ? 12000 : 13000;
    findWithStatus(call, name, function, version, flags, status);
  }

  /** NVIDIA's runtime needs the driver's undocumented tables, so simt has its own runtime. */
  @Serves(
      value = {"cuGetExportTable", "cudaGetExportTable"},
      when = Serves.When.ALWAYS)
  static void getExportTable(Call call, long table, Pointer id) {
    CudaError.NOT_SUPPORTED.unless(id.isNull() || id.getLong() != COMPILERS_TABLE);
    // The id is a constant of the runtime, so it lies in the file that holds the runtime.
    String file = id.memory().fileAt(id.address());
    if (!file.equals(CMAKE_PROBE)) {
      call.process()
          .session()
          .problem(
              file
                  + " has a static CUDA runtime, which cannot run here; rebuild it with `nvcc -cudart shared`, or under `simt exec -- make`");
    }
    throw CudaError.NOT_SUPPORTED.exception();
  }
}
