package org.simt.runtime.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.runtime.system.DeviceAttribute.CLUSTER_LAUNCH;
import static org.simt.runtime.system.DeviceAttribute.INTEGRATED;
import static org.simt.runtime.system.DeviceAttribute.MAX_PERSISTING_L2_CACHE_SIZE;
import static org.simt.runtime.system.DeviceAttribute.PCI_BUS_ID;
import static org.simt.runtime.system.DeviceAttribute.SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.config.GpuConfig;
import org.simt.config.parameter.Settings;

class DeviceAttributeTest {
  private static Settings preset(String name) {
    return Settings.of(GpuConfig.preset(name).values());
  }

  @Test
  void theH100AnswersAsTheRecordedOneDid() throws IOException {
    List<String> recorded =
        Files.readAllLines(Path.of("../reference/host/device-attributes/stdout.txt")).stream()
            .filter(line -> line.matches("\\d+ = .*"))
            .toList();
    Settings h100 = preset("h100");
    assertThat(recorded).hasSizeGreaterThan(120);
    for (String line : recorded) {
      int number = Integer.parseInt(line.substring(0, line.indexOf(' ')));
      assertThat(number + " = " + DeviceAttribute.numbered(number).orElseThrow().of(h100, 0))
          .isEqualTo(line);
    }
  }

  @ParameterizedTest
  @CsvSource({"v100, 2, 0, false", "t4, 32, 0, false", "rtx4090, 64, 0, true", "orin, 64, 1, true"})
  void anOlderGpuAnswersByItsParameters(String name, int ratio, int integrated, boolean persists) {
    Settings gpu = preset(name);
    assertThat(SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO.of(gpu, 0)).isEqualTo(ratio);
    assertThat(INTEGRATED.of(gpu, 0)).isEqualTo(integrated);
    assertThat(MAX_PERSISTING_L2_CACHE_SIZE.of(gpu, 0) > 0).isEqualTo(persists);
    assertThat(CLUSTER_LAUNCH.of(gpu, 0)).isZero();
  }

  @Test
  void eachGpuHasABusOfItsOwn() {
    assertThat(PCI_BUS_ID.of(preset("h100"), 1)).isNotEqualTo(PCI_BUS_ID.of(preset("h100"), 0));
  }
}
