package org.simt.execute.isa.rules;

import org.jspecify.annotations.Nullable;

/**
 * The least compute capability and PTX version that each form needs, from the PTX ISA's notes and
 * from {@code ptxas} 13. A form needs the most that any of its rows asks.
 */
public final class Availability {
  private static final FormTable TABLE =
      new FormTable(
          """
          atom|red|brkpt -> 11 11
          atom|red shared*|b64|u64 -> 12 12
          vote -> 12 12

          bfe|bfi|bfind|brev|clz|popc|prmt|copysign|testp -> 20 20
          cvta|isspacep|ldu|prefetch|prefetchu -> 20 20
          ld|st|atom|red generic -> 20 20
          ld|st ca|cg|cs|lu|cv|wb|wt -> 20 20
          atom|red f32 -> 20 20
          atom|red shared* b64|u64 -> 20 20
          add|sub|mul f32 rm|rp -> 20 10
          mad|div|rcp|sqrt f32 rn|rz|rm|rp -> 20 14
          div|rcp|sqrt f64 rz|rm|rp -> 20 14
          fma f32 -> 20 20
          bar arrive|red -> 20 20
          membar sys -> 20 20
          vote ballot -> 20 20
          vadd|vsub|vabsdiff|vmin|vmax|vshl|vshr|vmad|vset -> 20 20
          * %clock64|%lanemask*|%nsmid|%nwarpid -> 20 20
          rcp approx f64 -> 20 21
          madc -> 20 30
          mad cc -> 20 30
          pmevent mask -> 20 30
          * %pm4|%pm5|%pm6|%pm7 -> 20 30
          cvta|isspacep const -> 20 31
          rsqrt ftz f64 -> 20 40
          * %dynamic_smem_size|%total_smem_size -> 20 41
          add|sub|mad|addc|subc|madc cc u64|s64 -> 20 43
          * %clock_hi -> 20 50
          bar|barrier cta -> 20 78
          ld|st|atom|red|mbarrier|cvta|isspacep shared::cta -> 10 78
          * param::* -> 10 83

          shfl|vadd2|vsub2|vavrg2|vabsdiff2|vmin2|vmax2|vset2 -> 30 30
          vadd4|vsub4|vavrg4|vabsdiff4|vmin4|vmax4|vset4 -> 30 30
          * %globaltimer* -> 30 31
          barrier|fns|brx -> 30 60
          bar warp -> 30 60
          shfl|vote sync -> 30 60
          activemask -> 30 62
          tex|tld4|txq|suld|sust|sured|suq -> 20 31
          istypep -> 30 40
          tex grad cube|acube -> 20 43
          tld4 a2d|cube|acube -> 30 43
          txq level -> 30 43
          txq|suq array_size|num_mipmap_levels|num_samples -> 20 41
          suq memory_layout -> 20 42
          tex to:f16* -> 53 42
          sured min|max u64|s64|b64 -> 50 81
          shf -> 32 31
          ld nc -> 32 31
          atom|red and|or|xor|min|max b64|u64|s64 -> 32 31

          * %pm0_64|%pm1_64|%pm2_64|%pm3_64|%pm4_64|%pm5_64|%pm6_64|%pm7_64 -> 50 40
          lop3 -> 50 43
          * %current_graph_exec -> 50 80
          alloca|stacksave|stackrestore -> 52 73
          add|sub|mul|fma|set|setp f16* -> 53 42
          neg f16* -> 53 60
          abs f16* -> 53 65
          set from:f16* !to:f16*|to:bf16* -> 53 65

          atom|red f64|cta|gpu|sys -> 60 50
          atom|red f16x2 -> 60 62
          membar proxy -> 60 75
          dp2a|dp4a -> 61 50

          fence|match|wmma -> 70 60
          ld|st|atom|red weak|relaxed|acquire|release|acq_rel -> 70 60
          wmma m32n8k16|m8n32k16 -> 70 61
          nanosleep -> 70 62
          wmma aligned -> 70 63
          atom|red f16|b16 -> 70 63
          mma -> 70 64
          ld|st L1::* -> 70 74
          fence proxy -> 70 75
          bmsk|szext -> 70 76
          cvta|isspacep param* -> 70 77
          ld|st mmio -> 70 82
          lop3 and|or -> 70 82
          * b128 -> 70 83
          * b128 sys -> 70 84
          wmma s8|u8|s32 -> 72 63
          cvt pack -> 72 65

          wmma m8n8k32|m8n8k128 -> 75 63
          ldmatrix -> 75 65
          mma m8n8k16|m8n8k32|m16n8k8 -> 75 65
          cvt u4|s4|u2|s2 -> 75 65
          mma m8n8k128 -> 75 70
          tanh -> 75 70
          ex2 f16* -> 75 70
          * L2::64B|L2::128B -> 75 74
          movmatrix -> 75 78

          cp|mbarrier|redux -> 80 70
          * bf16*|tf32|NaN|relu -> 80 70
          min|max f16* -> 80 70
          cvt to:f16x2 -> 80 70
          mma m16n8k4|m16n8k16|m16n8k32|m16n8k64|m16n8k128|m16n8k256 -> 80 70
          mma|wmma f64|m16n16k8 -> 80 70
          mma|wmma and -> 80 71
          mma sp* -> 80 71
          mma sp::ordered_metadata -> 80 85
          cvt from:bf16 -> 80 71
          mbarrier parity -> 80 71
          createpolicy|applypriority|discard -> 80 74
          * L2::256B|L2::cache_hint|L2::evict* -> 80 74
          * %reserved_smem* -> 80 76
          mbarrier acquire|release|cta -> 80 80
          cvt satfinite to:f16*|to:bf16*|to:tf32 -> 10 81
          min|max xorsign -> 86 72

          cvt e4m3x2|e5m2x2 -> 89 78
          cvt e4m3x2|e5m2x2 sm<90 -> 89 81
          mma e4m3|e5m2 -> 89 84
          mma e4m3|e5m2 m16n8k16|f16 -> 89 87

          st|red async -> 90 81
          st async cluster -> 90 87
          barrier cluster release|relaxed|acquire -> 90 80
          fence sync_restrict* -> 90 86
          mapa|getctarank|stmatrix|griddepcontrol -> 90 78
          * cluster|shared::cluster|%cluster*|%nclusterid|%is_explicit_cluster -> 90 78
          add|sub|mul|set|setp|ex2|tanh|atom|red bf16* -> 90 78
          cvt to:bf16 !from:f32 -> 90 78
          cvt from:bf16 !to:f32 -> 90 78
          cvt from:bf16 ftz -> 90 78
          cvt to:tf32 rn|rz -> 90 78
          mma f64 !m8n8k4 -> 90 78
          mbarrier try_wait -> 90 78
          mbarrier arrive|arrive_drop #3 !noComplete -> 90 78
          elect|setmaxnreg -> 90 80
          wgmma -> 90 80
          wgmma sp -> 90 82
          wgmma s8 u8 -> 90 84
          * s16x2|u16x2 -> 90 80
          min|max relu -> 90 80
          mbarrier expect_tx|complete_tx|cluster|shared::cluster -> 90 80
          fence async|mbarrier_init -> 90 80
          cp bulk -> 90 80
          cp bulk shared::cta global !bulk_group -> 90 86
          prefetch tensormap -> 90 80
          tensormap|fence tensormap::generic|replace -> 90 83
          fence async::generic -> 90 86
          fma oob -> 90 81
          atom|red v2|v4|v8 -> 90 81
          * %aggr_smem_size -> 90 81
          atom b128 -> 90 83
          mbarrier relaxed !expect_tx|complete_tx -> 90 86
          mbarrier relaxed arrive|arrive_drop -> 90 86

          * f32x2|e2m1x2|e2m3x2|e3m2x2|ue8m0x2 -> 100 86
          add|sub|fma f32 f16|bf16 -> 100 86
          cvt to:tf32 satfinite rn|rz -> 100 86
          redux f32 -> 100 86
          min|max f32 #4 -> 100 88
          ld|st wide-vector|L2::evict* -> 100 88
          """);

  private Availability() {}

  /** Why a GPU, or else the module's own header, rules an instruction out; null if neither does. */
  public static @Nullable String objection(Usage usage, int gpuCapability) {
    int capability = 0;
    int version = 0;
    for (FormTable.Row row : TABLE.matching(usage)) {
      int space = row.value().indexOf(' ');
      capability = Math.max(capability, Integer.parseInt(row.value().substring(0, space)));
      version = Math.max(version, Integer.parseInt(row.value().substring(space + 1)));
    }
    Edition edition = usage.edition();
    String subject = usage.specialRegisters().isEmpty() ? "it" : usage.specialRegisters().get(0);
    if (capability > gpuCapability) {
      return "%s needs compute capability %s, and this GPU has %s; choose a GPU that has it, or build for sm_%s"
          .formatted(
              subject, Edition.dotted(capability), Edition.dotted(gpuCapability), gpuCapability);
    }
    if (capability > edition.target()) {
      return "%s needs .target sm_%s or later, and the module has sm_%s"
          .formatted(subject, capability, edition.target());
    }
    return version > edition.version()
        ? "%s needs .version %s or later, and the module has %s"
            .formatted(subject, Edition.dotted(version), Edition.dotted(edition.version()))
        : null;
  }
}
