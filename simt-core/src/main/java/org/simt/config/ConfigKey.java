package org.simt.config;

import org.simt.config.parameter.Parameter;

/** Describes one parameter of a {@link GpuConfig}. */
public final class ConfigKey {
  private final Parameter<?> parameter;

  ConfigKey(Parameter<?> parameter) {
    this.parameter = parameter;
  }

  /** Returns the key, such as {@code sm.count}. */
  public String key() {
    return parameter.key();
  }

  /** Returns what the value counts, or the empty string. */
  public String unit() {
    return parameter.unit();
  }

  /** Returns one line that says what the parameter is. */
  public String meaning() {
    return parameter.meaning();
  }

  /** Returns the allowed values, in words. */
  public String range() {
    return parameter.domain().describe();
  }

  @Override
  public String toString() {
    return key() + ": " + meaning();
  }
}
