package org.simt.source.link;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          saxpy => saxpy
          _Z4idlev => idle()
          _Z3addPKfS0_Pfj => add(float const*, float const*, float*, unsigned int)
          _ZN4demo7reverseIiLi64EEEvPKT_PS1_ => demo::reverse<int, 64>(int const*, int*)
          _Z4foldILb1ELin3EEvP6float4S1_ => fold<true, -3>(float4*, float4*)
          _Z1kIN2ns3BoxIfEEEvT_PS3_ => k<ns::Box<float>>(ns::Box<float>, ns::Box<float>*)
          _Z1kSt4pairIiiES0_ => k(std::pair<int, int>, std::pair<int, int>)
          _ZN12_GLOBAL__N_14stepEPVi => (anonymous namespace)::step(int volatile*)
          _ZL5table => table
          _ZN4demo5tableE => demo::table
          _ZZ4stepPiE5calls => step::calls
          _Z5applyIZ4mainEUliE_EvT_ => apply
          __nv_static_28__04c1d2e3_7_main_cu_02bf7fc9__Z5stampPi => stamp(int*)
          __nv_static_99_short => __nv_static_99_short
          _Z => _Z
          _ZTV4Disc => _ZTV4Disc
          """)
  void aMangledNameReadsAsItsSource(String symbol, String source) {
    assertThat(SourceName.of(symbol)).hasToString(source);
  }

  @Test
  void aTypeNestedWithoutEndLeavesTheName() {
    assertThat(SourceName.of("_Z1k" + "P".repeat(60_000) + "i")).hasToString("k");
  }
}
