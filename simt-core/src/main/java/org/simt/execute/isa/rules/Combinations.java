package org.simt.execute.isa.rules;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The combinations of modifiers that would have a meaning, but that {@code ptxas} refuses. */
public final class Combinations {
  /** A row gives a reason unless its modifiers speak for themselves. */
  private static final FormTable FORBIDDEN =
      new FormTable(
          """
          ld wb|wt
          st ca|lu|cv|nc
          ldu ca|cg|cs|lu|cv|wb|wt|nc|weak|volatile|relaxed|acquire|mmio|L1::*|L2::*
          ldu shared*|local|const|param*
          ld nc !global
          ld nc lu|cv|weak|volatile|relaxed|acquire|mmio
          ld|st volatile|relaxed|acquire|release local|const|param*
          ld|st volatile|relaxed|acquire|release|mmio ca|cg|cs|lu|cv|wb|wt
          ld|st L1::* ca|cg|cs|lu|cv|wb|wt
          ld|st volatile|mmio L1::*|L2::cache_hint
          ld|st|atom|red mmio|L1::*|L2::* shared*|local|const|param*
          ld|st mmio !relaxed
          ld|st mmio !sys
          ld|st mmio L2::*|v2|v4|v8
          st|atom|red L2::64B|L2::128B|L2::256B
          atom|red|cp L2::evict*

          atom|red f16*|bf16* !noftz
          atom|red noftz !f16|f16x2|bf16|bf16x2
          atom|red add b32|b64|s64
          atom|red min|max b32|b64
          atom|red min|max f16*|bf16* !v2|v4|v8
          atom|red and|or|xor !b32|b64
          atom|red inc|dec !u32
          atom|red v2|v4|v8 shared*|f64
          atom cas L2::cache_hint
          red exch|cas|acquire|acq_rel

          mbarrier gpu|sys|acq_rel
          mbarrier cta|cluster !relaxed|acquire|release
          mbarrier relaxed|acquire|release !cta|cluster
          mbarrier acquire !test_wait|try_wait
          mbarrier release !arrive|arrive_drop
          mbarrier noComplete expect_tx|cluster|shared::cluster
          mbarrier noComplete !#3 -> .noComplete needs a count
          mbarrier init|inval|test_wait|try_wait shared::cluster
          cp mbarrier shared::cluster
          membar sc|acq_rel|acquire|release|mbarrier_init|async
          fence sync_restrict* !cluster
          fence sync_restrict::shared::cta !release
          fence sync_restrict::shared::cluster !acquire
          red async min|max u64|s64
          fence mbarrier_init !release
          fence mbarrier_init !cluster
          fence|membar proxy shared|local|const|param*
          fence|membar alias global|shared*

          prefetch|applypriority|discard|createpolicy shared*|const|param* !tensormap
          applypriority|discard|createpolicy local|L1
          prefetch|applypriority|createpolicy L1|L2 L2::evict*
          prefetch !L1|L2|L2::evict_last|L2::evict_normal|tensormap
          prefetch L2::evict* local
          prefetchu global|shared*|local|const|param*
          prefetchu !L1
          prefetchu|discard L2::evict*
          applypriority !L2::evict_normal
          discard !L2
          createpolicy cvt !L2
          createpolicy cvt|fractional global
          createpolicy range|fractional !L2::evict*
          wgmma portable -> it needs .target sm_90a; build with -arch=sm_90a
          wgmma !sm<100 -> only sm_90a has it
          setmaxnreg portable -> it needs a .target with a letter, such as sm_90a

          tensormap replace portable -> it needs a .target with a letter, such as sm_90a
          cp bulk L2::64B|L2::128B|L2::256B
          cp reduce add f16|bf16 !noftz
          cp reduce noftz !add
          cp reduce noftz !f16|bf16
          cp reduce add|min|max|inc|dec b32|b64
          cp reduce and|or|xor !b32|b64|tensor
          cp reduce shared::cluster f16|bf16|f32|f64|s64|b64
          cp reduce shared::cluster u64 !add
          tex|tld4 only::*
          tex cube|acube from:s32 -> a cubemap takes coordinates of type .f32
          tld4 1d|3d|a1d|f16|f16x2
          tld4 from:s32 -> it takes coordinates of type .f32
          suld p
          suld|sust|sured cube|acube
          sured a1d|a2d
          sured b add b32|s64
          sured b min|max b32
          sured b and|or !b32
          sured p b64 !min|max
          txq level !width|height|depth
          txq memory_layout
          suq level|num_*|normalized_coords|force_unnormalized_coords|filter_mode|addr_mode_*
          bar aligned
          shfl|vote !sync !sm<70 !version<64 -> it needs .sync from sm_70 and PTX 6.4 on
          mma|wmma|ldmatrix|stmatrix|movmatrix !aligned !version<63 -> it needs .aligned
          vshl|vshr from:s32 -> the type of its count must be .u32
          set to:bf16* ftz
          set to:u16|to:s16 !from:f16|from:bf16 -> only a comparison of halves gives a 16-bit integer
          set to:f32|to:f16 from:bf16 -> a comparison of .bf16 gives an integer or a .bf16
          set to:f32 from:f16 -> a comparison of .f16 cannot give an .f32
          cvt sat to:s64 from:s*|from:u8|from:u16|from:u32 -> .sat does not apply where every value fits
          cvt sat to:s32 from:s8|from:s16|from:s32|from:u8|from:u16 -> .sat does not apply where every value fits
          cvt sat to:s16 from:s8|from:s16|from:u8 -> .sat does not apply where every value fits
          cvt sat to:s8 from:s8 -> .sat does not apply where every value fits
          cvt sat to:u64 from:u* -> .sat does not apply where every value fits
          cvt sat to:u32 from:u8|from:u16|from:u32 -> .sat does not apply where every value fits
          cvt sat to:u16 from:u8|from:u16 -> .sat does not apply where every value fits
          cvt sat to:u8 from:u8 -> .sat does not apply where every value fits
          """);

  private Combinations() {}

  /** What is wrong with an instruction's modifiers, or null. */
  public static @Nullable String objection(Usage usage) {
    List<FormTable.Row> broken = FORBIDDEN.matching(usage);
    if (broken.isEmpty()) {
      return null;
    }
    FormTable.Row row = broken.get(0);
    return row.value().isEmpty() ? describe(row, usage) : row.value();
  }

  private static String describe(FormTable.Row row, Usage usage) {
    List<String> present = new ArrayList<>();
    for (FormTable.Condition condition : row.conditions()) {
      if (condition.negated()) {
        List<String> wanted = condition.alternatives();
        return (present.isEmpty() ? "it" : String.join(" with ", present))
            + (wanted.size() == 1 ? " needs ." : " needs one of .")
            + String.join(" .", wanted);
      }
      present.add("." + condition.witness(usage));
    }
    return present.size() == 1
        ? present.get(0) + " is not a modifier that this instruction takes"
        : String.join(" does not go with ", present);
  }
}
