package org.simt.source.ptx;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SourceLocation;
import org.simt.diagnostic.spelling.Spelling;
import org.simt.execute.isa.rules.Edition;

/** The {@code .version} and {@code .target} with which a module starts. */
record Header(String version, List<String> targets, Edition edition) {
  /** A later version may have targets that are not known here. */
  private static final int NEWEST_VERSION = 90;

  private static final Pattern VERSION = Pattern.compile("(\\d{1,2})\\.(\\d)");
  private static final Pattern ARCHITECTURE = Pattern.compile("(?:sm|compute)_(\\d{2,3})([af]?)");
  private static final List<String> OPTIONS =
      List.of("debug", "texmode_unified", "texmode_independent", "map_f64_to_f32");

  static Header read(Lexemes lexemes, BodyParser lists) {
    if (!lexemes.acceptDirective("version")) {
      throw lexemes.expected(".version, with which PTX starts,");
    }
    Matcher digits = VERSION.matcher(lexemes.text());
    if (!digits.matches()) {
      throw lexemes.expected("a version such as 9.0");
    }
    String version = lexemes.next();
    if (!lexemes.atDirective("target")) {
      throw lexemes.expected(".target after .version");
    }
    SourceLocation place = lexemes.location();
    List<String> targets = new ArrayList<>();
    while (lexemes.acceptDirective("target")) {
      targets.addAll(lists.list(Lexeme.NAME, "a target such as sm_90"));
    }
    int tenths = Integer.parseInt(digits.group(1) + digits.group(2));
    return new Header(version, List.copyOf(targets), edition(tenths, targets, place));
  }

  /** The first word names an architecture, and a later one may name another in its place. */
  private static Edition edition(int version, List<String> targets, SourceLocation place) {
    Edition edition = architecture(version, targets.get(0), place);
    for (String word : targets) {
      if (!OPTIONS.contains(word)) {
        edition = architecture(version, word, place);
      }
    }
    // Where it is allowed, ptxas 13 still computes in double precision.
    if (targets.contains("map_f64_to_f32") && edition.target() >= 13) {
      throw new InvalidInputException(place, "map_f64_to_f32 goes only with a target before sm_13");
    }
    if (targets.contains("texmode_unified") && targets.contains("texmode_independent")) {
      throw new InvalidInputException(place, "a module has one texmode; keep one");
    }
    return edition;
  }

  private static Edition architecture(int version, String word, SourceLocation place) {
    Matcher parts = ARCHITECTURE.matcher(word);
    int target = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
    int since = target == 0 ? 0 : firstVersion(target, parts.group(2));
    if (since == 0) {
      throw new InvalidInputException(
          place,
          word
              + " is not a target such as sm_80, sm_90 or sm_90a"
              + Spelling.suggest(word, OPTIONS));
    }
    if (version < since) {
      throw new InvalidInputException(
          place,
          since > NEWEST_VERSION
              ? "PTX %s has no target %s".formatted(Edition.dotted(version), word)
              : ".target %s needs .version %s or later, and the module has %s"
                  .formatted(word, Edition.dotted(since), Edition.dotted(version)));
    }
    return new Edition(version, target, parts.group(2));
  }

  /** The version that brought a target, or 0 if there is no such target. */
  private static int firstVersion(int target, String letter) {
    int plain = firstVersion(target);
    return switch (letter) {
      case "a" -> target < 90 || plain == 0 ? 0 : Math.max(plain, 80);
      case "f" -> target < 100 ? 0 : Math.max(plain, 88);
      default -> plain;
    };
  }

  private static int firstVersion(int target) {
    return switch (target) {
      case 10, 11 -> 10;
      case 12, 13 -> 12;
      case 20, 21 -> 20;
      case 30 -> 30;
      case 35 -> 31;
      case 32, 50 -> 40;
      case 37, 52 -> 41;
      case 53 -> 42;
      case 60, 61, 62 -> 50;
      case 70 -> 51;
      case 72 -> 61;
      case 82 -> 62;
      case 75 -> 63;
      case 80 -> 70;
      case 86 -> 71;
      case 88 -> 73;
      case 87 -> 74;
      case 89, 90 -> 78;
      case 100, 101 -> 86;
      case 120 -> 87;
      case 103, 121 -> 88;
      case 110 -> 90;
      default -> target > 100 ? NEWEST_VERSION + 1 : 0;
    };
  }
}
