package org.simt.bench.exec;

import java.nio.file.Path;
import java.util.Map;

/** What a program's environment needs so that it finds simt, and so that what it builds will. */
final class Environment {
  private Environment() {}

  static void prepare(Map<String, String> variables, Path standIns, Path socket) {
    variables.put("SIMT_SOCKET", socket.toString());
    variables.merge("LD_LIBRARY_PATH", standIns.toString(), Environment::before);
    variables.merge("LIBRARY_PATH", standIns.toString(), Environment::before);
    variables.merge("NVCC_APPEND_FLAGS", "-cudart shared", (own, ours) -> own + " " + ours);
  }

  private static String before(String own, String ours) {
    return own.isEmpty() ? ours : ours + ":" + own;
  }
}
