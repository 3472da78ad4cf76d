package org.simt.execute.isa.rules;

import java.util.ArrayList;
import java.util.List;

/** What may stand as each operand of an instruction. */
public final class OperandRules {
  /** The first row that matches counts. {@link OperandRule#parse} reads its words. */
  private static final FormTable TABLE =
      new FormTable(
          """
          mul|mad wide -> wide first first wide?
          dp2a|dp4a -> u32 first last u32
          shl|shr|szext -> first first u32
          shf -> first first first u32
          popc|clz|bfind -> u32 first
          bfe -> first first u32=0..255 u32=0..255
          bfi -> first first first u32=0..255 u32=0..255
          lop3 -> first_ first first first constant pred?
          set to:bf16* -> any last last pred?
          set -> first last last pred?
          setp|testp -> pred_ first first? pred?
          selp -> first first first pred
          slct -> first first first last
          cvt pack -> b32 s32 s32 b32?
          cvt bf16*|tf32|e4m3x2|e5m2x2 -> first last last?
          cvt -> first+ last+ last+?
          isspacep -> pred any

          mapa -> first first u32
          getctarank -> u32 first
          st|red async -> [] first []
          ld|ldu -> first+ [] u64?
          st -> [] first+ u64?
          atom cas -> first_ [] first first
          atom -> first_ [] first u64?
          red -> [] first u64?
          cp bulk wait_group -> constant=0..
          cp tensor prefetch im2col L2::cache_hint -> [map] u16 u64
          cp tensor prefetch im2col -> [map] u16
          cp tensor prefetch L2::cache_hint -> [map] u64
          cp tensor prefetch -> [map]
          cp tensor bulk_group L2::cache_hint -> [map] [shared] u64
          cp tensor bulk_group -> [map] [shared]
          cp tensor im2col multicast::cluster L2::cache_hint -> [shared] [map] [shared] u16 u16 u64
          cp tensor im2col multicast::cluster -> [shared] [map] [shared] u16 u16
          cp tensor im2col|multicast::cluster L2::cache_hint -> [shared] [map] [shared] u16 u64
          cp tensor im2col|multicast::cluster -> [shared] [map] [shared] u16
          cp tensor L2::cache_hint -> [shared] [map] [shared] u64
          cp tensor -> [shared] [map] [shared]
          cp prefetch L2::cache_hint -> [global] u32=0../16 u64
          cp prefetch -> [global] u32=0../16
          cp bulk_group L2::cache_hint -> [global] [shared] u32=0../16 u64
          cp bulk_group -> [global] [shared] u32=0../16
          cp bulk multicast::cluster L2::cache_hint -> [shared] [global] u32=0../16 [shared] u16 u64
          cp bulk multicast::cluster -> [shared] [global] u32=0../16 [shared] u16
          cp bulk L2::cache_hint -> [shared] [global] u32=0../16 [shared] u64
          cp bulk global -> [shared] [global] u32=0../16 [shared]
          cp bulk !commit_group -> [shared] [shared] u32=0../16 [shared]
          tensormap cp_fenceproxy -> [global] [shared] constant=128..128
          tensormap box_dim|global_dim|global_stride|element_stride -> [] constant=0..4 first
          tensormap elemtype -> [] constant=0..12
          tensormap interleave_layout -> [] constant=0..2
          tensormap swizzle_mode -> [] constant=0..3
          tensormap fill_mode -> [] constant=0..1
          tensormap -> [] first
          fence tensormap::generic acquire -> [] constant=128..128
          cp wait_group -> constant
          cp mbarrier -> []
          cp commit_group|wait_all ->
          cp cg L2::cache_hint #4 -> [shared] [global] constant=16..16 u64
          cp L2::cache_hint #4 -> [shared] [global] constant u64
          cp cg -> [shared] [global] constant=16..16 any=0..16? u64?
          cp -> [shared] [global] constant any=0..previous? u64?
          mbarrier pending_count -> u32 u64
          mbarrier inval -> []
          mbarrier arrive|arrive_drop expect_tx -> u64_ [] u32
          mbarrier arrive|arrive_drop -> u64_ [] u32=1..?
          mbarrier test_wait parity -> pred [] u32=0..1
          mbarrier test_wait -> pred [] u64
          mbarrier try_wait parity -> pred [] u32=0..1 u32?
          mbarrier try_wait -> pred [] u64 u32?
          mbarrier -> [] u32
          fence|membar|trap|brkpt|griddepcontrol ->

          barrier cluster ->
          bar warp -> u32
          bar|barrier red #3 -> first u32=0..15 pred
          bar|barrier red -> first u32=0..15 u32=0../32 pred
          bar|barrier arrive -> u32=0..15 u32=32../32
          bar|barrier -> u32=0..15 u32=0../32?
          shfl -> first first first first u32?
          vote -> first pred u32?
          match -> b32_ first u32
          redux -> first first u32
          elect -> b32_ u32

          mma sp* s32|e4m3|e5m2 -> first any any last b32 constant
          mma sp* -> first factor factor last b32 constant
          mma|wmma !load|store f64 -> any any any any
          mma|wmma !load|store s32|e4m3|e5m2 -> first any any last
          mma|wmma !load|store -> first factor factor last
          wmma load !f16|f32 -> any [] u32?
          wmma load -> first [] u32?
          wmma store f64 -> [] any u32?
          wmma store -> [] first u32?
          wgmma wait_group -> constant=0..
          wgmma fence|commit_group ->
          wgmma sp -> first any b64 any constant pred constant? constant? constant? constant?
          wgmma -> first any b64 pred constant? constant? constant? constant?
          tex|tld4 -> first [image] any? any? any? any?
          txq|suq -> first [image] s32?
          suld -> first+ [image]
          sust -> [image] first+
          sured -> [image] first
          istypep -> pred u64
          ldmatrix -> b32 []
          stmatrix -> [] b32
          movmatrix -> b32 b32

          prefetch|prefetchu -> []
          applypriority|discard -> [] constant=128..128
          createpolicy range -> first [] u32 u32
          createpolicy fractional -> first f32?
          createpolicy -> first first
          pmevent mask -> constant=0..65535
          pmevent -> constant=0..15
          setmaxnreg -> constant=24..256/8
          alloca -> first first constant?
          simt -> any? any? any? any?
          * -> first first? first? first?
          """);

  private OperandRules() {}

  /** One rule for each operand that the instruction can have. */
  public static List<OperandRule> of(Usage usage) {
    List<OperandRule> rules = new ArrayList<>();
    for (String word : TABLE.matching(usage).get(0).value().split(" ", -1)) {
      if (!word.isEmpty()) {
        rules.add(OperandRule.parse(word, usage.form()));
      }
    }
    return rules;
  }
}
