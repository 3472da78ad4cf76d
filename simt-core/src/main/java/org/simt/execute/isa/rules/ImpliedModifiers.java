package org.simt.execute.isa.rules;

import org.simt.execute.isa.Form;

/**
 * What an old {@code .target} or {@code .version} implies, which {@code ptxas} honours for every
 * GPU: sm_1x flushes subnormal singles, and early PTX named no rounding.
 */
public final class ImpliedModifiers {
  private static final FormTable TABLE =
      new FormTable(
          """
          add|sub|mul|mad|div|abs|neg|min|max|setp sm<20 f32 !ftz -> ftz
          rcp|sqrt|rsqrt|sin|cos|lg2|ex2 sm<20 f32 !ftz -> ftz
          set|slct sm<20 from:f32 !ftz -> ftz
          cvt sm<20 f32 !ftz !version<15 -> ftz
          cvt version<15 f32 !ftz !f64|to:s64|to:u64 -> ftz
          mad sm<20|version<32 f32 !rn|rz|rm|rp -> rn
          mad|div|rcp|sqrt version<14 f64 !rn|rz|rm|rp -> rn
          div|rcp|sqrt|sin|cos|lg2|ex2 version<14 f32 !approx|full -> approx
          rsqrt version<14 !approx -> approx
          """);

  private ImpliedModifiers() {}

  /** The instruction's form as today's PTX spells it. */
  public static Form spellOut(Usage usage) {
    Form form = usage.form();
    for (FormTable.Row row : TABLE.matching(usage)) {
      form = form.plus(row.value());
    }
    return form;
  }
}
