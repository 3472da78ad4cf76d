package org.simt.bench.workload.program;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.simt.bench.io.text.Names;
import org.simt.source.link.SourceName;

/** Gives each kernel of a program a label that fits a table, and that no earlier kernel has. */
final class KernelLabels {
  private final Map<String, String> bySymbol = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  /** The label of the kernel with this PTX name. */
  String of(String symbol) {
    return bySymbol.computeIfAbsent(symbol, unseen -> distinct(brief(SourceName.of(symbol))));
  }

  /** Namespaces go first, then template arguments, and then the middle of the name. */
  private static String brief(SourceName source) {
    String arguments = source.templateArguments();
    String bare = source.bareName();
    return Stream.of(source.name() + arguments, bare + arguments)
        .filter(name -> Names.shortened(name).equals(name))
        .findFirst()
        .orElse(Names.shortened(arguments.isEmpty() ? bare : bare + "<...>"));
  }

  private String distinct(String name) {
    String label = name;
    for (int number = 2; !taken.add(label); number++) {
      label = name + " #" + number;
    }
    return label;
  }
}
