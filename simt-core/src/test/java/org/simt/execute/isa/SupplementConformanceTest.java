package org.simt.execute.isa;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.config.GpuConfig;

/** The forms of {@code reference/isa-supplement}, bit for bit. */
class SupplementConformanceTest {
  private static final String KERNEL =
      """
      .version 9.0
      .target sm_90a
      .address_size 64
      .visible .entry form(.param .u64 inputs, .param .u64 outputs) {
        .reg .b32 %%lane, %%i<32>, %%o<8>; .reg .b64 %%in, %%out, %%from, %%to;
        ld.param.u64 %%in, [inputs]; ld.param.u64 %%out, [outputs];
        mov.u32 %%lane, %%tid.x;
        mad.wide.u32 %%from, %%lane, 4, %%in; mad.wide.u32 %%to, %%lane, 4, %%out;
        %s
        %s
        %s
        ret;
      }
      """;

  private static List<JsonNode> forms = List.of();

  @BeforeAll
  static void read() throws IOException {
    forms = new ArrayList<>(Recordings.read("isa-supplement/vectors.jsonl.gz"));
    forms.addAll(Recordings.read("isa-supplement/sparse.jsonl.gz"));
  }

  @Test
  void productsAreLaidOutAndRoundedAsOnHopper() {
    assertThat(mismatches("tensor", false)).isEmpty();
  }

  @Test
  void fragmentsFromSharedMemoryAreThoseFromGlobalMemory() {
    assertThat(mismatches("tensor", true)).isEmpty();
  }

  @Test
  void sparseProductsAreLaidOutAndRoundedAsOnHopper() {
    assertThat(mismatches("sparse", false)).isEmpty();
  }

  @Test
  void warpgroupProductsAreRoundedAsOnHopper() {
    assertThat(mismatches("warpgroup", false)).isEmpty();
  }

  @Test
  void videoInstructionsGiveTheHardwaresBits() {
    assertThat(mismatches("video", false)).isEmpty();
  }

  @Test
  void whatTheIsaLeavesOpenIsAsOnHardware() {
    assertThat(mismatches("corner", false)).isEmpty();
  }

  private static List<String> mismatches(String family, boolean sharedLoads) {
    List<JsonNode> chosen =
        forms.stream()
            .filter(form -> form.get("family").asText().equals(family))
            .filter(form -> !sharedLoads || form.get("body").asText().contains("wmma.load"))
            .toList();
    assertThat(chosen).isNotEmpty();
    List<String> wrong = new ArrayList<>();
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      for (JsonNode form : chosen) {
        String body = form.get("body").asText();
        if (!matches(gpu, sharedLoads ? throughSharedMemory(body) : body, form.get("runs"))) {
          wrong.add(body);
        }
      }
    }
    return wrong;
  }

  /** Copies the eight input words of each lane to shared memory, and loads from there. */
  private static String throughSharedMemory(String body) {
    return ".shared .align 32 .b8 tile[1024]; .reg .b32 %at; mov.u32 %at, tile;"
        + "mad.lo.u32 %at, %lane, 4, %at;"
        + each(8, 32, "st.shared.b32 [%%at+%2$d], %%i%1$d;")
        + "bar.sync 0;"
        + body.replace(".global", ".shared").replace("[%in]", "[tile]");
  }

  private static boolean matches(Gpu gpu, String body, JsonNode runs) {
    int threads = body.contains("wgmma") ? 128 : 32;
    int inputs = words(runs.get(0), "in").length;
    int outputs = words(runs.get(0), "out").length;
    String loads = each(inputs / threads, threads, "ld.global.b32 %%i%d, [%%from+%d];");
    String stores =
        body.contains("[%out]")
            ? ""
            : each(outputs / threads, threads, "st.global.b32 [%%to+%2$d], %%o%1$d;");
    Kernel kernel = gpu.loadPtx(body, KERNEL.formatted(loads, body, stores)).kernel("form");
    for (JsonNode run : runs) {
      DeviceInts results = gpu.ints(outputs);
      kernel.grid(1).block(threads).functional().launch(gpu.copyOf(words(run, "in")), results);
      if (!Arrays.equals(results.toArray(), words(run, "out"))) {
        return false;
      }
    }
    return true;
  }

  /** A statement for each register, given its number and the offset of its row. */
  private static String each(int registers, int threads, String statement) {
    return IntStream.range(0, registers)
        .mapToObj(i -> String.format(Locale.ROOT, statement, i, 4 * threads * i))
        .collect(Collectors.joining(" "));
  }

  private static int[] words(JsonNode run, String field) {
    return Arrays.stream(Recordings.words(run.get(field))).mapToInt(word -> (int) word).toArray();
  }
}
