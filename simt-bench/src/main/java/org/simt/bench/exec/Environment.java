package org.simt.bench.exec;

import java.nio.file.Path;
import java.util.Map;
import org.simt.bench.exec.channel.Library;
import org.simt.bench.exec.channel.StandIns;

/** What a program's environment needs so that it finds simt, and so that what it builds will. */
final class Environment {
  private final Map<String, String> variables;

  private Environment(Map<String, String> variables) {
    this.variables = variables;
  }

  static void prepare(Map<String, String> variables, Path standIns, Path socket) {
    variables.put("SIMT_SOCKET", socket.toString());
    // What the user or Slurm has put there names real GPUs.
    variables.remove("CUDA_VISIBLE_DEVICES");
    Environment environment = new Environment(variables);
    environment.prepareLoader(standIns);
    environment.prepareBuilds(standIns);
    environment.preparePython(standIns);
  }

  /**
   * An RPATH, or a script that puts the toolkit first in LD_LIBRARY_PATH, would find NVIDIA's
   * libraries. The loader does not search for one that is preloaded.
   */
  private void prepareLoader(Path standIns) {
    searchFirst("LD_LIBRARY_PATH", standIns);
    // LD_PRELOAD has no way to quote a space.
    if (!standIns.toString().contains(" ")) {
      for (Library library : Library.values()) {
        append("LD_PRELOAD", library.in(standIns).toString());
      }
      // AddressSanitizer wants to be loaded first, in case a library has its own malloc.
      append("ASAN_OPTIONS", "verify_asan_link_order=0");
    }
  }

  /** Line information also leaves the PTX in machine code that was built to have none. */
  private void prepareBuilds(Path standIns) {
    append("NVCC_APPEND_FLAGS", "-cudart shared -lineinfo");
    searchFirst("LIBRARY_PATH", standIns);
    searchFirst("CMAKE_LIBRARY_PATH", standIns);
  }

  private void preparePython(Path standIns) {
    // Python runs the sitecustomize.py that it finds there.
    searchFirst("PYTHONPATH", standIns);

    // These two name a driver, so a value of the user's would lead to a real GPU.
    variables.put("NUMBA_CUDA_DRIVER", standIns.resolve(StandIns.NUMBA_DRIVER).toString());
    variables.put("TRITON_LIBCUDA_PATH", standIns.toString());

    separateCache("NUMBA_CACHE_DIR", "numba");
    separateCache("TRITON_CACHE_DIR", "triton");
    // PyCUDA keys its cache by these flags, and does not see those that nvcc appends.
    append("PYCUDA_DEFAULT_NVCC_FLAGS", "-lineinfo");
  }

  /** An empty entry would mean the working folder. */
  private void searchFirst(String name, Path folder) {
    String own = variables.getOrDefault(name, "");
    variables.put(name, own.isEmpty() ? folder.toString() : folder + ":" + own);
  }

  private void append(String name, String words) {
    variables.merge(name, words, (own, ours) -> own + " " + ours);
  }

  /** What a client compiles for simt must not be found by a run on a GPU, nor the other way. */
  private void separateCache(String name, String client) {
    String own = variables.getOrDefault(name, "");
    variables.put(
        name, own.isEmpty() ? StandIns.cache().resolve(client).toString() : own + "/simt");
  }
}
