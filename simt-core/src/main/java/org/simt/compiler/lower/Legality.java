package org.simt.compiler.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.rules.Availability;
import org.simt.execute.isa.rules.Combinations;
import org.simt.execute.isa.rules.Edition;
import org.simt.execute.isa.rules.ImpliedModifiers;
import org.simt.execute.isa.rules.OperandRule;
import org.simt.execute.isa.rules.OperandRules;
import org.simt.execute.isa.rules.Usage;
import org.simt.source.ptx.Expression;
import org.simt.source.ptx.Statement;

/** Holds the instructions of one module to the rules of {@code ptxas}, for one GPU. */
final class Legality {
  /**
   * What the rules say of an instruction.
   *
   * @param form with the modifiers that old PTX implies
   * @param unavailable why the GPU or the module's header rules it out
   * @param illCombined what is wrong with its modifiers
   */
  record Verdict(
      Form form,
      @Nullable String unavailable,
      @Nullable String illCombined,
      List<OperandRule> operands) {}

  private final Edition edition;
  private final int gpuCapability;
  private final Map<Usage, Verdict> verdicts = new HashMap<>();

  Legality(Edition edition, int gpuCapability) {
    this.edition = edition;
    this.gpuCapability = gpuCapability;
  }

  Verdict judge(Statement.Instruction instruction, Form form, Names names) {
    List<String> specials = new ArrayList<>(0);
    addSpecialRegisters(instruction.operands(), names, specials);
    Usage usage = new Usage(form, instruction.operands().size(), specials, edition);
    return verdicts.computeIfAbsent(usage, this::judge);
  }

  private Verdict judge(Usage usage) {
    return new Verdict(
        ImpliedModifiers.spellOut(usage),
        Availability.objection(usage, gpuCapability),
        Combinations.objection(usage),
        OperandRules.of(usage));
  }

  private static void addSpecialRegisters(List<Expression> operands, Names names, List<String> to) {
    for (Expression operand : operands) {
      String special = names.specialRegisterIn(operand);
      if (special != null) {
        to.add(special);
      } else if (operand instanceof Expression.Vector vector) {
        addSpecialRegisters(vector.elements(), names, to);
      }
    }
  }
}
