package org.simt.execute.isa;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.Gpu;
import org.simt.config.GpuConfig;

/** All 2,498 forms of {@code reference/isa}, from PTX text to the bits that an H100 gave. */
class IsaConformanceTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "integer, 262",
    "float, 211",
    "half, 152",
    "compare, 799",
    "convert, 902",
    "warp, 74",
    "atom, 98"
  })
  void everyFormGivesTheHardwaresBits(String family, int count) throws IOException {
    List<JsonNode> forms = Recordings.read("isa/" + family + ".jsonl.gz");
    assertThat(forms).hasSize(count);
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      assertThat(
              forms.stream()
                  .map(form -> new RecordedForm(form).mismatch(gpu))
                  .filter(Objects::nonNull))
          .isEmpty();
    }
  }
}
