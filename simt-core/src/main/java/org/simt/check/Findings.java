package org.simt.check;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.program.Instruction;
import org.simt.execute.program.Program;

/** A launch's findings: one for each kind and line, in the words of its first gravest case. */
final class Findings {
  private record Key(Finding.Kind kind, SourceLocation place) {}

  private static final class Tally {
    String message = "";
    @Nullable SourceLocation messagePartner;
    int gravity = Integer.MIN_VALUE;
    final SortedSet<SourceLocation> partners = new TreeSet<>();

    long count;
  }

  private final Program program;
  private final @Nullable SourceLocation[] places;
  private final Map<Key, Tally> tallies = new LinkedHashMap<>();
  private final BitSet earlyReads = new BitSet();

  Findings(Program program) {
    this.program = program;
    places = new SourceLocation[program.instructions().size()];
  }

  void add(Finding.Kind kind, int pc, Supplier<String> message) {
    add(kind, pc, pc, message);
  }

  /** Counts a finding that involves a second instruction, which the message names. */
  void add(Finding.Kind kind, int pc, int partnerPc, Supplier<String> message) {
    add(kind, pc, partnerPc, 0, message);
  }

  /** The same, where a graver case needs another remedy, and so takes over the message. */
  void add(Finding.Kind kind, int pc, int partnerPc, int gravity, Supplier<String> message) {
    add(kind, placeOf(pc), placeOf(partnerPc), gravity, 1, message);
  }

  /** The same by lines, and for some number of cases. */
  void add(
      Finding.Kind kind,
      SourceLocation place,
      SourceLocation partner,
      int gravity,
      long count,
      Supplier<String> message) {
    Tally tally = tallies.computeIfAbsent(new Key(kind, place), key -> new Tally());
    if (gravity > tally.gravity) {
      tally.gravity = gravity;
      tally.message = message.get();
      tally.messagePartner = partner;
    }
    tally.count += count;
    tally.partners.add(partner);
  }

  /**
   * Notes a read that ran ahead of the write that it races with. If it found nothing written, that
   * was the race's doing and is no second bug.
   */
  void noteEarlyRead(int readPc, int writePc) {
    if (!placeOf(readPc).equals(placeOf(writePc))) {
      earlyReads.set(readPc);
    }
  }

  /** The line of an instruction. */
  SourceLocation placeOf(int pc) {
    SourceLocation place = places[pc];
    if (place == null) {
      place = placeOf(program.instructions().get(pc));
      places[pc] = place;
    }
    return place;
  }

  static SourceLocation placeOf(Instruction instruction) {
    SourceLocation withColumn = instruction.origin().place();
    return SourceLocation.of(withColumn.file(), withColumn.line());
  }

  List<Finding> list() {
    earlyReads.stream()
        .forEach(pc -> tallies.remove(new Key(Finding.Kind.UNINITIALIZED, placeOf(pc))));
    List<Finding> findings = new ArrayList<>();
    tallies.forEach(
        (key, tally) -> {
          SourceLocation named = tally.messagePartner;
          String others =
              tally.partners.stream()
                  .filter(place -> !place.equals(named) && !place.equals(key.place()))
                  .map(SourceLocation::toString)
                  .collect(joining(", "));
          String message = tally.message + (others.isEmpty() ? "" : "; likewise with " + others);
          findings.add(Finding.of(key.kind(), key.place(), message).withCount(tally.count));
        });
    return findings;
  }
}
