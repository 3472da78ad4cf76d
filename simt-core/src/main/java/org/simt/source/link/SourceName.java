package org.simt.source.link;

/**
 * A symbol as its C++ source spells it.
 *
 * @param name with its namespaces: {@code demo::reverse}
 * @param templateArguments {@code <int, 64>}, or empty
 * @param parameters {@code (int const*, int*)}, or empty
 */
public record SourceName(String name, String templateArguments, String parameters) {

  /** Reads a PTX name. One that is not mangled is its own source name. */
  public static SourceName of(String symbol) {
    return Demangler.demangle(symbol);
  }

  @Override
  public String toString() {
    return name + templateArguments + parameters;
  }
}
