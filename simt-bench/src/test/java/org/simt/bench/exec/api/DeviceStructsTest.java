package org.simt.bench.exec.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.config.GpuConfig;

class DeviceStructsTest {
  /** The offsets are those that a C compiler gives for the headers of CUDA 12.9 and 13.0. */
  @ParameterizedTest
  @CsvSource({"12, 388, 616, 696, 744, 780", "13, 384, 596, 672, 720, 784"})
  void propertiesLieWhereEachRuntimeHasThem(
      int runtime, int smsAt, int l2At, int optInAt, int poolsAt, int reservedAt) {
    ByteBuffer struct =
        DeviceStructs.properties(GpuConfig.h100(), 0, runtime).order(ByteOrder.LITTLE_ENDIAN);

    assertThat(struct.getLong(288)).isEqualTo(85_017_493_504L);
    assertThat(struct.getInt(360)).isEqualTo(9);
    assertThat(struct.getInt(smsAt)).isEqualTo(132);
    assertThat(struct.getInt(l2At)).isEqualTo(50 << 20);
    assertThat(struct.getLong(optInAt)).isEqualTo(232_448);
    assertThat(struct.getInt(poolsAt)).isOne();
    assertThat(struct.capacity()).isEqualTo(reservedAt);
  }

  @Test
  void eachGpuHasAUuidOfItsOwn() {
    assertThat(DeviceStructs.uuid(GpuConfig.t4(), 0))
        .isEqualTo(DeviceStructs.uuid(GpuConfig.t4(), 0))
        .isNotEqualTo(DeviceStructs.uuid(GpuConfig.t4(), 1));
  }
}
