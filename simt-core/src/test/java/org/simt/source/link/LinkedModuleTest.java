package org.simt.source.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.diagnostic.InvalidInputException;
import org.simt.memory.store.DeviceMemory;
import org.simt.source.ptx.Function;
import org.simt.source.ptx.PtxParser;

class LinkedModuleTest {
  private final DeviceMemory memory = new DeviceMemory(1 << 20);

  private LinkedModule link(String text) {
    return LinkedModule.link(
        PtxParser.parse("k.ptx", ".version 9.0 .target sm_90 " + text), memory);
  }

  private LinkedModule templates() {
    String text = PtxParser.read(Path.of("../reference/language/mangled-templates/kernel.ptx"));
    return LinkedModule.link(PtxParser.parse("k.ptx", text), memory);
  }

  private static ByteBuffer contents(Symbol symbol) {
    ByteBuffer bytes = ByteBuffer.allocate((int) symbol.sizeBytes());
    symbol.read(0, bytes);
    return bytes.flip().order(ByteOrder.LITTLE_ENDIAN);
  }

  @Test
  void constantsLieInTheBankAtTheirAlignmentAndShortRowsEndInZeros() {
    LinkedModule module =
        link(
            ".const .u8 a = 0xAB; .const .align 8 .s16 b[2][4] = {{1, -1}, {3}}; .const .f32 c = 1.5;");
    assertThat(module.symbol("b").address()).isEqualTo(8);
    assertThat(module.constantBank()).containsExactly(0xAB, 0, 0xFFFF0001, 0, 3, 0, 0x3FC00000);
  }

  @Test
  void initialisersHoldTheAddressesOfVariablesAndFunctions() {
    LinkedModule module =
        link(
            """
            .func f() { ret; } .func g(); .alias g, f;
            .global .u32 data[4]; .const .u32 first, second;
            .global .u64 pointers[] = {generic(data)+8, second, generic(second), g};
            .global .u8 packed[] = {0xFF(data+3), 0xFF00000000(data)};
            """);
    long data = module.symbol("data").address();
    ByteBuffer pointers = contents(module.symbol("pointers"));
    assertThat(pointers.getLong()).isEqualTo(data + 8);
    assertThat(pointers.getLong()).isEqualTo(4);
    assertThat(pointers.getLong()).isEqualTo(module.symbol("first").genericAddress() + 4);
    assertThat(module.functionAt(pointers.getLong()))
        .isSameAs(module.inputs().get(0).function("f"))
        .isNotNull();
    assertThat(contents(module.symbol("packed")).array()).containsExactly(3, (int) (data >> 32));
  }

  @Test
  void onlyAFunctionsOwnAddressPointsToIt() {
    LinkedModule module = link(".func f() { ret; }");
    long address = module.addressOf(Objects.requireNonNull(module.inputs().get(0).function("f")));
    assertThat(module.functionAt(0)).isNull();
    assertThat(module.functionAt(address + 4)).isNull();
    assertThat(module.functionAt(address + 16)).isNull();
  }

  @Test
  void writingAConstantLeavesItsNeighboursAlone() {
    LinkedModule module = link(".const .u8 a = 1, b[2], c = 4;");
    module.symbol("b").write(0, ByteBuffer.wrap(new byte[] {2, 3}));
    assertThat(module.constantBank()).containsExactly(0x04030201);
  }

  @Test
  void equalDeclarationsInTwoFunctionsAreTwoVariables() {
    assertThat(link(".func f() { .global .u32 n; } .func g() { .global .u32 n; }").symbols())
        .extracting(Symbol::address)
        .hasSize(2)
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          .global .u32 a[1] = {1, 2}; => has 2 values where 1 fit
          .global .u32 a[2] = 1; => needs braces 1 deep
          .global .u64 a = missing; => names missing
          .global .u16 a = 1.5; => a real number where a .u16 belongs
          .const .u32 a[16385]; => 65540 bytes, and a module has 65536
          .global .u32 a[1000000]; => needs 4000000 bytes of device memory
          .alias a, missing; => must stand for a function
          """)
  void aRefusedModuleSaysWhyAndHoldsNoMemory(String text, String message) {
    assertThatThrownBy(() -> link(".global .u32 earlier; " + text))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("k.ptx:")
        .hasMessageContaining(message);
    assertThat(memory.allocations()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          _Z4bumpPi => _Z4bumpPi
          bump(short *) => _Z4bumpPs
          reverse<int,64> => _ZN4demo7reverseIiLi64EEEvPKT_PS1_
          void demo::reverse<short, 32>(const short *, short *) => _ZN4demo7reverseIsLi32EEEvPKT_PS1_
          """)
  void aKernelIsFoundByAnyNameThatFitsOnlyIt(String name, String symbol) {
    assertThat(templates().kernel(name).name()).isEqualTo(symbol);
  }

  @Test
  void aWholeNameWinsOverOneInANamespace() {
    assertThat(link(".entry _ZN2ns1kEv() {} .entry _Z1kv() {}").kernel("k").name())
        .isEqualTo("_Z1kv");
  }

  @Test
  void anOverloadedNameListsItsKernels() {
    assertThatThrownBy(() -> templates().kernel("bump"))
        .hasMessage(
            "bump names 2 kernels of k.ptx; use one of bump(int*) = _Z4bumpPi;"
                + " bump(short*) = _Z4bumpPs");
  }

  @Test
  void aMisspeltNameSuggestsTheNearest() {
    assertThatThrownBy(() -> templates().kernel("bumb"))
        .hasMessage("k.ptx has no kernel named bumb; did you mean bump?");
  }

  @Test
  void parametersLieInOrderAtTheirAlignment() {
    Function kernel =
        link(".entry k(.param .u8 a, .param .u64 b, .param .f32 c, .param .align 16 .b8 d[20]) {}")
            .kernel("k");
    ParameterLayout layout = ParameterLayout.of(kernel);
    assertThat(layout.parameters())
        .extracting(ParameterLayout.Parameter::offsetBytes)
        .containsExactly(0, 8, 16, 32);
    assertThat(layout.sizeBytes()).isEqualTo(52);
  }
}
