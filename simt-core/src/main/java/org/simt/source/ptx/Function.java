package org.simt.source.ptx;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel ({@code .entry}) or a device function ({@code .func}).
 *
 * @param returns the return parameters, in {@code .param} or {@code .reg} space
 * @param parameters the input parameters, in {@code .param} or {@code .reg} space
 * @param body null when the function is only declared, as {@code vprintf} is
 * @param line the line of the PTX text on which the function starts
 */
public record Function(
    String name,
    Linkage linkage,
    boolean kernel,
    List<Variable> returns,
    List<Variable> parameters,
    Tuning tuning,
    Statement.@Nullable Scope body,
    int line)
    implements Declaration {

  @Override
  public boolean isDefinition() {
    return body != null;
  }
}
