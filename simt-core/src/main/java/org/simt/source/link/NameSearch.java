package org.simt.source.link;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.spelling.Spelling;

/** Finds the PTX symbol that a person means by a name. */
final class NameSearch {
  private static final int MOST_LISTED = 12;

  private NameSearch() {}

  /**
   * Returns the symbol that is {@code wanted} exactly, or else the only one whose source name is,
   * with or without its namespaces, template arguments and parameters.
   *
   * @param kind what messages call a symbol
   */
  static String find(String wanted, Collection<String> symbols, String kind, String module) {
    if (symbols.contains(wanted)) {
      return wanted;
    }
    String key = canonical(wanted);
    List<String> found = matching(symbols, key::equals);
    if (found.isEmpty()) {
      found = matching(symbols, spelling -> spelling.endsWith("::" + key));
    }
    if (found.size() == 1) {
      return found.get(0);
    }
    if (found.isEmpty()) {
      throw new InvalidInputException(
          module + " has no " + kind + " named " + wanted + alternatives(wanted, symbols, kind));
    }
    throw new InvalidInputException(
        wanted
            + " names "
            + found.size()
            + " "
            + kind
            + "s of "
            + module
            + "; use one of "
            + list(found.stream().map(symbol -> SourceName.of(symbol) + " = " + symbol).toList()));
  }

  private static List<String> matching(Collection<String> symbols, Predicate<String> test) {
    return symbols.stream()
        .filter(
            symbol -> spellings(SourceName.of(symbol)).map(NameSearch::canonical).anyMatch(test))
        .toList();
  }

  private static Stream<String> spellings(SourceName source) {
    return Stream.of(source.name(), source.name() + source.templateArguments(), source.toString());
  }

  /** Tools and people differ in spaces, in where {@code const} goes, and in naming the result. */
  private static String canonical(String name) {
    String bare = name.startsWith("void ") ? name.substring("void ".length()) : name;
    return bare.replace("const ", " ")
        .replace(" const", " ")
        .replace("unsigned int", "unsigned")
        .replace(" ", "");
  }

  private static String alternatives(String wanted, Collection<String> symbols, String kind) {
    if (symbols.isEmpty()) {
      return "; it has no " + kind + "s at all";
    }
    List<SourceName> sources = symbols.stream().map(SourceName::of).toList();
    List<String> names =
        Stream.concat(sources.stream().flatMap(NameSearch::spellings), symbols.stream()).toList();
    String suggestion = Spelling.suggest(wanted, names);
    return suggestion.isEmpty()
        ? "; it has " + list(sources.stream().map(SourceName::toString).toList())
        : suggestion;
  }

  private static String list(List<String> names) {
    String first = names.stream().limit(MOST_LISTED).collect(Collectors.joining("; "));
    return names.size() > MOST_LISTED
        ? first + "; and " + (names.size() - MOST_LISTED) + " more"
        : first;
  }
}
