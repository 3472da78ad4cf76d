package org.simt.bench.exec.code;

import java.util.Comparator;
import org.simt.execute.isa.rules.Edition;

/**
 * What code was built for: {@code sm_90a} has the number 90 and the letter "a".
 *
 * @param letter "a" for one architecture, "f" for one family, or nothing
 */
record Target(int number, String letter) {
  /** The driver takes the newest code that runs, and of equals the most specific. */
  static final Comparator<Target> PREFERENCE =
      Comparator.comparingInt(Target::number)
          .thenComparing(target -> target.letter.equals("a"))
          .thenComparing(target -> target.letter.equals("f"));

  static Target of(Edition edition) {
    return new Target(edition.target(), edition.letter());
  }

  /** Plain PTX runs on every later GPU. */
  boolean ptxRunsOn(int capability) {
    return letter.isEmpty() ? number <= capability : cubinRunsOn(capability);
  }

  /** Machine code runs on the later GPUs of its major version. */
  boolean cubinRunsOn(int capability) {
    return letter.equals("a")
        ? number == capability
        : number <= capability && number / 10 == capability / 10;
  }

  @Override
  public String toString() {
    return "sm_" + number + letter;
  }
}
