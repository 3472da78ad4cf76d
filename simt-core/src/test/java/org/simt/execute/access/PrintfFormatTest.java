package org.simt.execute.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected text is what glibc prints. */
class PrintfFormatTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          %.0d, 0, ''
          %#o, 0, 0
          %#o, 8, 010
          %#x, 0, 0
          %#08X, 255, 0X0000FF
          %08.3d, -5, '    -005'
          % d, 5, ' 5'
          %-+6d, 5, '+5    '
          %u, -1, 4294967295
          %hhd, 200, -56
          %hu, -1, 65535
          %lld, -9223372036854775808, -9223372036854775808
          %5c, 65, '    A'
          %p, 0, (nil)
          %.2s, 1, te
          """)
  void integersPrintAsInC(String format, long value, String text) {
    assertThat(formatOf(value).expand(format)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          %.0f, 0.5, 0
          %.0f, 2.5, 2
          %.2f, 1.005, 1.00
          %#.0f, 3.0, 3.
          %f, -0.0, -0.000000
          %f, 1e22, 10000000000000000000000.000000
          %e, 0.0, 0.000000e+00
          %.2e, 9.999, 1.00e+01
          %E, 1e-300, 1.000000E-300
          %g, 100000.0, 100000
          %g, 999999.5, 1e+06
          %g, 0.00001234, 1.234e-05
          %g, 0.0, 0
          %#g, 1.5, 1.50000
          %.0g, 25.0, 2e+01
          %010.2f, -1.5, -000001.50
          %06f, Infinity, '   inf'
          %F, NaN, NAN
          %a, 1.0, 0x1p+0
          %a, 0.1, 0x1.999999999999ap-4
          %.1a, 1.97, 0x2.0p+0
          %A, 0.0, 0X0P+0
          %a, 4.9e-324, 0x0.0000000000001p-1022
          """)
  void realsPrintAsInC(String format, double value, String text) {
    assertThat(formatOf(Double.doubleToRawLongBits(value)).expand(format)).isEqualTo(text);
  }

  @Test
  void aStarTakesItsWidthFromAnArgumentAndAnUnknownSpecifierIsPlainText() {
    PrintfFormat format = formatOf(-4, 7);
    assertThat(format.expand("[%*d] 5%% %y")).isEqualTo("[7   ] 5% %y");
    assertThat(format.argumentsRead()).isEqualTo(2);
  }

  @Test
  void specifiersAfterThe32ndArePrintedAsTheyAre() {
    assertThat(formatOf(new long[33]).expand("%d".repeat(33))).isEqualTo("0".repeat(32) + "%d");
  }

  private static PrintfFormat formatOf(long... values) {
    PrimitiveIterator.OfLong remaining = LongStream.of(values).iterator();
    return new PrintfFormat(
        new PrintfFormat.Arguments() {
          @Override
          public long next(int bytes) {
            return remaining.nextLong();
          }

          @Override
          public String stringAt(long address, int maxBytes) {
            return "text".substring(0, Math.min(4, maxBytes));
          }
        });
  }
}
