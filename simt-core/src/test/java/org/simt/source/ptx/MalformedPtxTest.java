package org.simt.source.ptx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.simt.source.ptx.PtxParserTest.body;
import static org.simt.source.ptx.PtxParserTest.module;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.diagnostic.InvalidInputException;

class MalformedPtxTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          .entry k() { add.u32 a, b c; } => k.ptx:4:27: expected ',' or ';'
          .entry k() { mov.u32 a, ; } => k.ptx:4:25: expected a value but found ';'
          .entry k() { ret; => k.ptx:4:12: this '{' has no '}'
          .entry k() { .reg .f23 a; } => unknown type '.f23'; did you mean .f32?
          .entry k() { .shard .b8 a; } => did you mean .shared?
          .entyr k() {} => did you mean .entry?
          .entry k() {} .entry k() {} => k is already defined on line 4
          .global .u32 a = 1 / 0; => divides by zero
          .global .u32 a = 1.5 << 1; => takes only integers
          .global .f32 a = 1.5f; => '1.5f' is not a number
          .global .u32 a = 09; => '09' is not a number
          .global .u64 a = 99999999999999999999; => at most 64 bits
          .global .u8 a = 0xF0(b); => must select one byte
          .global .align 3 .u8 a; => power of two
          .global .u8 a[-1]; => negative size
          .global .u64 a[4294967296][4294967296]; => larger than the limit of 64 GiB
          .shared .u32 a = 1; => only .global and .const
          .entry k() { .reg .b32 r<2000000000>; } => past the limit of 1048576
          .address_size 32 => only .address_size 64
          `#include <x>` => cpp
          /* open => comment never ends
          .pragma "open => string never ends
          .entry k() { mov.u32 a, −1; } => U+2212
          """)
  void aMistakeIsNamedWithItsPlace(String text, String message) {
    assertThatThrownBy(() -> module(text))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("k.ptx:4")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "x-UTF-16LE-BOM"})
  void textInUtf16IsNamedAsSuch(String encoding) {
    InputStream saved =
        new ByteArrayInputStream(".version 9.0".getBytes(Charset.forName(encoding)));
    assertThatThrownBy(() -> PtxParser.parse("k.ptx", PtxParser.read("k.ptx", saved)))
        .hasMessageContainingAll("k.ptx:1", "UTF-16");
  }

  @Test
  void aCubinIsNamedAsMachineCode() {
    InputStream cubin = new ByteArrayInputStream(new byte[] {0x7F, 'E', 'L', 'F', 2, 1, 1});
    assertThatThrownBy(() -> PtxParser.read("k.cubin", cubin))
        .hasMessageStartingWith("k.cubin: this is machine code; simt needs PTX");
  }

  @Test
  void textThatIsNotPtxIsRefusedAtItsFirstWord() {
    assertThatThrownBy(() -> PtxParser.parse("k.cu", "__global__ void k() {}"))
        .hasMessage("k.cu:1:1: expected .version, with which PTX starts, but found '__global__'");
  }

  @ParameterizedTest
  @CsvSource({
    "'', {",
    "'mov.b32 a, ', (",
    "'mov.b32 a, ', -",
    "'mov.b32 a, ', {",
    "'m a, ', 1?",
    "'call ', (",
    "'tex a, ', '[t,'",
    "'.const .b8 a = ', {"
  })
  void deepNestingIsRefusedBeforeTheStackOverflows(String start, String repeated) {
    assertThatThrownBy(() -> body(start + repeated.repeat(100_000)))
        .hasMessageContaining("deeper than the limit of 200");
  }

  @Test
  void aShorthandCannotExpandPastTheLimit() {
    assertThatThrownBy(() -> body("t: .branchtargets L<2000000000>;"))
        .hasMessageContaining("limit of 1000000 statements");
  }

  @Test
  void anOversizedFileIsRefusedUnread() {
    assertThatThrownBy(() -> PtxParser.parse("k.ptx", " ".repeat(Limits.FILE_BYTES + 1)))
        .hasMessage("k.ptx: larger than the limit of 32 MiB for PTX");
  }

  @Test
  void aDamagedFileParsesOrIsRefusedWithAPlace() {
    String text = PtxParser.read(Path.of("../reference/language/handwritten-syntax/kernel.ptx"));
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int i = 0; i < 2000; i++) {
      StringBuilder damaged = new StringBuilder(text);
      int from = random.nextInt(text.length() - 8);
      int to = random.nextInt(text.length() - 8);
      damaged.replace(to, to + random.nextInt(8), text.substring(from, from + random.nextInt(8)));
      try {
        PtxParser.parse("k.ptx", damaged.toString());
      } catch (InvalidInputException e) {
        assertThat(e.location()).isPresent();
        refused++;
      }
    }
    assertThat(refused).isBetween(500, 1999);
  }
}
