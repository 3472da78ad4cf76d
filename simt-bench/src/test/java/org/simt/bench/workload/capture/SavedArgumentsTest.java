package org.simt.bench.workload.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.Gpu;
import org.simt.bench.workload.Workload;
import org.simt.config.GpuConfig;
import org.simt.source.link.ParameterLayout;
import org.simt.source.ptx.DataType;
import org.yaml.snakeyaml.Yaml;

final class SavedArgumentsTest {
  @TempDir Path folder;

  /** The kernel stores its own parameter, which was spelt and read again. */
  @ParameterizedTest
  @CsvSource({
    "f32, 4, 3dcccccd", "f32, 4, 80000000", "f32, 4, 7fc00123", "f32, 4, 15ae43fd", "f32, 4, 1",
    "f64, 8, fff0000000000000", "f64, 8, 3e112e0be826d695", "b32, 4, 3f800000", "u8, 1, ff",
        "s16, 2, 8000",
    "u64, 8, ffffffffffffffff", "u64, 8, 8000000000000000", "u64, 8, 80000000"
  })
  void aScalarKeepsItsBits(String type, int size, String hex) throws IOException {
    long bits = Long.parseUnsignedLong(hex, 16);
    ByteBuffer bytes =
        ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(0, bits);
    ParameterLayout.Parameter slot =
        new ParameterLayout.Parameter(
            "value", DataType.valueOf(type.toUpperCase(Locale.ROOT)), false, 0, size);
    Files.writeString(
        folder.resolve("kernel.ptx"),
        """
        .version 7.0
        .target sm_70
        .address_size 64
        .visible .entry keep(.param .u64 out, .param .%1$s value) {
          .reg .b64 rd<2>;
          ld.param.u64 rd0, [out];
          ld.param.u%2$s rd1, [value];
          st.global.u64 [rd0], rd1;
        }
        """
            .formatted(type, Byte.SIZE * size));
    Files.writeString(
        folder.resolve("workload.yaml"),
        "module: kernel.ptx\nbuffers: {out: {type: u64, count: 1}}\nlaunches:\n"
            + new Yaml()
                .dump(
                    List.of(
                        Map.of(
                            "kernel",
                            "keep",
                            "grid",
                            1,
                            "block",
                            1,
                            "args",
                            List.of("out", new SavedArguments(bytes, Map.of()).of(slot))))));

    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      assertThat(Workload.load(folder).run(gpu).buffer("out").asLongs().get(0)).isEqualTo(bits);
    }
  }
}
