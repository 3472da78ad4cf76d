package org.simt.source.ptx;

import java.util.List;
import java.util.Map;
import org.simt.execute.isa.rules.Edition;

/**
 * One PTX file.
 *
 * @param name what messages call the text, usually its file name
 * @param version the {@code .version}, such as {@code 9.0}
 * @param targets the words of {@code .target}, such as {@code sm_90} and {@code debug}
 * @param edition what the version and the target allow
 * @param variables the module's variables in order; one declared and later defined appears once
 * @param functions kernels and device functions in order; one declared and later defined appears
 *     once, with its body
 * @param aliases for each {@code .alias}, the function that it stands for
 */
public record PtxModule(
    String name,
    String version,
    List<String> targets,
    Edition edition,
    List<Variable> variables,
    List<Function> functions,
    Map<String, String> aliases) {

  /** Whether the module was built for debugging, and so runs as written. */
  public boolean debug() {
    return targets.contains("debug");
  }
}
