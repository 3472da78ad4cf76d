package org.simt.source.ptx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.diagnostic.SourceLocation;

class PtxParserTest {
  static final String HEADER = ".version 9.0\n.target sm_90\n.address_size 64\n";

  static PtxModule module(String text) {
    return PtxParser.parse("k.ptx", HEADER + text);
  }

  static List<Statement> body(String text) {
    return statements(module(".entry k() {\n" + text + "\n}"));
  }

  private static List<Statement> statements(PtxModule module) {
    return Objects.requireNonNull(module.functions().get(0).body()).statements();
  }

  private static Statement.Instruction instruction(String text) {
    return (Statement.Instruction) body(text).get(0);
  }

  @Test
  void everyRecordedModuleParsesWithAllItsKernels() throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(Path.of("../reference"))) {
      files = all.filter(file -> file.toString().endsWith(".ptx")).toList();
    }
    assertThat(files).hasSizeGreaterThan(150);
    for (Path file : files) {
      String text = PtxParser.read(file);
      assertThat(PtxParser.parse(file.toString(), text).functions())
          .filteredOn(Function::kernel)
          .as("%s", file)
          .hasSize(
              (int)
                  text.lines()
                      .filter(line -> line.contains(".entry "))
                      .map(line -> line.substring(line.indexOf(".entry ")))
                      .distinct()
                      .count());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"integer", "float", "half", "compare", "convert", "warp", "atom"})
  void everyRecordedInstructionFormParses(String family) throws IOException {
    Path file = Path.of("../reference/isa", family + ".jsonl.gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
      assertThat(lines).isNotEmpty();
      for (String line : lines) {
        int start = "{\"body\":\"".length();
        String form = line.substring(start, line.indexOf('"', start));
        assertThat(body(form)).as(form).isNotEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@!%p1 ld.global.L2::128B.v2.f32 {%f1, _}, [%rd1+-8]",
        "setp.lt.and.u32 p|q, %tid.x, -1, !even",
        "mov.u64 a, table+8",
        "ld.shared.u32 a, table[i+2]",
        "ld.u32 a, [256]",
        "call.uni (r), %rd1, (a, 3), prototype",
        "call f, ()",
        "fma.rn.f64 d, 0f3FC00000, 0d4004000000000000, d",
        "vmad.s32.s32.u32 d, -a.b0, b.h1, -c",
        "tex.2d.v4.f32.f32 {a, b, c, d}|p, [image, sampler, {x, y}]",
        "sust.b.1d.b32.trap [surface, {x}], {v}",
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
            + " [to], [map, {x, y}], [barrier]",
        "tcgen05.ld.sync.aligned.32x32b.x2.b32 {a, b}, [t]",
        "ret"
      })
  void anInstructionPrintsAsItWasWritten(String text) {
    assertThat(instruction(text + ";")).hasToString(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          0x10 + 017 + 0b101 + 7U => 43
          1 << 4 | 3 => 19
          2 + 3 * 4 - 1 => 13
          10 - 3 - 2 => 5
          -(3 + 4) * 2 => -14
          (5 > 3) ? 100 : 200 => 100
          0 ? 1 : 0 ? 2 : 3 => 3
          ~0xF0 & 0xFFFF => 65295
          !0 + !7 => 1
          WARP_SZ / 2 => 16
          -8 >> 1 => -4
          (.u64) -8 >> 60 => 15
          -1 < 1 => 1
          -1 < 1U => 0
          -7 % 4 => 1
          0xE+1 => 15
          18446744073709551600 => 18446744073709551600
          1.0 / 4.0 => 0d3FD0000000000000
          2.5e+1 => 0d4039000000000000
          .5 => 0d3FE0000000000000
          -0.0 => 0d8000000000000000
          -0f3F800000 => 0fBF800000
          """)
  void constantExpressionsFoldByTheRulesOfPtx(String expression, String value) {
    assertThat(instruction("mov.b64 a, " + expression + ";").operands().get(1)).hasToString(value);
  }

  @Test
  void aRangeOfRegistersStaysOneDeclaration() {
    assertThat(body(".reg .v2 .f32 %v<1000000>, w;"))
        .containsExactly(
            new Variable(
                "%v",
                StateSpace.REG,
                DataType.F32,
                2,
                8,
                List.of(),
                1000000,
                Linkage.LOCAL,
                false,
                null,
                5),
            new Variable(
                "w",
                StateSpace.REG,
                DataType.F32,
                2,
                8,
                List.of(),
                0,
                Linkage.LOCAL,
                false,
                null,
                5));
  }

  @Test
  void theAlignmentAfterPtrIsThePointeesNotTheParameters() {
    Function kernel =
        module(".entry k(.param .u64 .ptr .global .align 128 p, .param .align 16 .b8 s[32]) {}")
            .functions()
            .get(0);
    assertThat(kernel.parameters()).extracting(Variable::alignmentBytes).containsExactly(8, 16);
  }

  @Test
  void anArrayWithoutASizeTakesItFromItsInitialiser() {
    Variable table = module(".const .u32 t[][2] = {{1, 2}, {3}, {5, 6}};").variables().get(0);
    assertThat(table.sizeBytes()).isEqualTo(24);
  }

  @Test
  void initialisersHoldAddressesAndTheirBytes() {
    String values = "{f, a+4, generic(a)+8, 0xff00(generic(a))}";
    assertThat(module(".global .u64 t[] = " + values + ";").variables().get(0).initializer())
        .hasToString(values);
  }

  @Test
  void aDeclarationAndItsDefinitionAreOneFunction() {
    PtxModule module = module(".func f();\n.func g() .noreturn;\n.func f() { ret; }\n.alias h, f;");
    assertThat(module.functions()).extracting(Function::name).containsExactly("f", "g");
    assertThat(statements(module)).hasSize(1);
    assertThat(module.aliases()).isEqualTo(Map.of("h", "f"));
  }

  @Test
  void tuningDirectivesAndPragmasReachTheFunction() {
    Tuning tuning =
        module(".pragma \"nounroll\";\n.entry k .maxntid 64, 2 .explicitcluster {}")
            .functions()
            .get(0)
            .tuning();
    assertThat(tuning.values("maxntid")).containsExactly(64, 2);
    assertThat(tuning.has("explicitcluster")).isTrue();
    assertThat(tuning.pragmas()).containsExactly("nounroll");
  }

  @Test
  void labelsNameTargetsAndPrototypes() {
    assertThat(body("t: .branchtargets A, L<2>; p: .callprototype ()_ () .noreturn; A: {}"))
        .containsExactly(
            new Statement.Targets("t", false, List.of("A", "L0", "L1"), 5),
            new Statement.Prototype("p", List.of(), List.of(), 5),
            new Statement.Label("A", 5),
            new Statement.Scope(List.of(), 5));
  }

  @Test
  void inlinedCodeBelongsToItsOutermostCall() {
    PtxModule module =
        module(
            """
            .entry k() {
              nop;
              .loc 1 6 3
              .loc 2 378 9, function_name $s0, inlined_at 1 6 3
              .loc 2 373 9, function_name $s1+4, inlined_at 2 378 9
              nop;
              .loc 2 378 9, function_name $s0, inlined_at 1 8 3
              .loc 2 373 9, function_name $s1, inlined_at 2 378 9
              nop;
              .loc 1 0 0
              nop;
            }
            .file 1 "caf\\303\\251\\\\k.cu", 1339013327, 64118
            .file 2 "header.hpp"
            .section .debug_str { $s0: .b8 95,90 .b32 .debug_abbrev+4 .b64 a-b }
            """);
    SourceLocation eighth = SourceLocation.of("café\\k.cu", 8);
    assertThat(statements(module))
        .extracting(statement -> ((Statement.Instruction) statement).source())
        .containsExactly(null, SourceLocation.of("café\\k.cu", 6), eighth, eighth);
  }

  @Test
  void aMarkedCommentIsAnInstructionOfTheSimulator() {
    assertThat(body("//@simt.bounds.x i, 0, n;\n// @simt.bounds\n//@p bra L;"))
        .singleElement()
        .hasToString("simt.bounds.x i, 0, n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r"})
  void lineEndsAByteOrderMarkAndForeignCommentsChangeNothing(String lineEnd) {
    String text = HEADER + "/* größe\n 大小 */ .entry k() { // ∑\n ret;\n}\n";
    assertThat(PtxParser.parse("k.ptx", '\uFEFF' + text.replace("\n", lineEnd)))
        .isEqualTo(PtxParser.parse("k.ptx", text));
    assertThat(statements(PtxParser.parse("k.ptx", text)).get(0).line()).isEqualTo(6);
  }
}
