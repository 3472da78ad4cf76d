package org.simt.bench.report.diagnosis;

import java.util.Comparator;
import java.util.List;
import org.simt.bench.report.study.Study;

/** Applies every rule to a launch. */
public final class Diagnosis {
  private static final List<Rule> RULES =
      List.of(
          new IdleLanes(),
          new UncoalescedAccess(),
          new BankConflicts(),
          new LocalMemory(),
          new GlobalAtomics(),
          new RemoteData(),
          new LowOccupancy(),
          new SmallGrid(),
          new UnevenLoad(),
          new SaturatedUnit(),
          new MemoryLatency(),
          new BarrierWait(),
          new ProductWait(),
          new DependentChains(),
          new InstructionFetch(),
          new LaunchOverhead());

  /** The others need time or caches. */
  private static final List<Rule> UNTIMED_RULES = List.of(new IdleLanes());

  private Diagnosis() {}

  /** What limits the launch, with the largest saving first. */
  public static List<Advice> of(Study study) {
    if (study.total().instructions() == 0) {
      return List.of();
    }
    return (study.profile().isTimed() ? RULES : UNTIMED_RULES)
        .stream()
            .flatMap(rule -> rule.check(study).stream())
            .sorted(Comparator.comparingDouble(Advice::saving).reversed())
            .toList();
  }
}
