package org.simt.execute.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.DeviceLongs;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Machine;
import org.simt.config.GpuConfig;

/** The expected answers are an H100's, from reference/probes/device-runtime.txt. */
final class DeviceRuntimeTest {
  private static final String HEAD = ".version 8.0\n.target sm_90\n.address_size 64\n";

  private final Gpu gpu = Gpu.create(GpuConfig.h100());

  @AfterEach
  void close() {
    gpu.close();
  }

  /**
   * Two threads each call a function with the address of three words of their own, and then with
   * these arguments. Returns what the second was told there, the result, and its last error.
   */
  private static long[] call(
      Gpu gpu, boolean functional, String function, int bits, long... arguments) {
    String parameters =
        IntStream.range(0, arguments.length)
            .mapToObj(i -> ", .param .b" + bits + " p" + i)
            .collect(Collectors.joining());
    String values =
        Arrays.stream(arguments).mapToObj(value -> ", " + value).collect(Collectors.joining());
    String ptx =
        HEAD
            + """
            .extern .func (.param .b32 r) __cudaCDP2NAME(.param .b64 p PARAMETERS);
            .extern .func (.param .b32 r) __cudaCDP2PeekAtLastError();
            .entry k(.param .u64 pout) {
              .reg .b64 %out; .reg .b32 %r;
              ld.param.u64 %out, [pout]; mov.u32 %r, %tid.x; mad.wide.u32 %out, %r, 24, %out;
              call (%r), __cudaCDP2NAME, (%out VALUES); st.global.u32 [%out+8], %r;
              call (%r), __cudaCDP2PeekAtLastError, (); st.global.u32 [%out+16], %r;
              ret;
            }
            """
                .replace("PARAMETERS", parameters)
                .replace("VALUES", values)
                .replace("NAME", function);
    DeviceLongs out = gpu.longs(6);
    Launch launch = gpu.loadPtx(ptx).kernel("k").grid(1).block(2);
    (functional ? launch.functional() : launch).launch(out);
    return out.slice(3, 3).toArray();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1024",
    "8, 49152",
    "10, 32",
    "13, 1980000",
    "16, 132",
    "36, 2619000",
    "37, 5120",
    "38, 52428800",
    "39, 2048",
    "75, 9",
    "76, 0",
    "81, 233472",
    "82, 65536",
    "97, 232448",
    "106, 32",
    "111, 1024"
  })
  void anAttributeIsThatOfTheGpu(int attribute, long value) {
    assertThat(call(gpu, true, "DeviceGetAttribute", 32, attribute, 0))
        .containsExactly(value, 0, 0);
  }

  @Test
  void whatIsNotModelledIsNotGuessed() {
    assertThatThrownBy(() -> call(gpu, true, "DeviceGetAttribute", 32, 9999, 0))
        .hasMessageContaining("cudaDeviceAttr 9999, which simt does not model");
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void answersReachGlobalMemoryAndFailuresBecomeTheLastError(boolean functional) {
    assertThat(call(gpu, functional, "DeviceGetLimit", 32, 4)).containsExactly(2048, 0, 0);
    assertThat(call(gpu, functional, "DeviceGetLimit", 32, 2)).containsExactly(8 << 20, 0, 0);
    assertThat(call(gpu, functional, "DeviceGetAttribute", 32, 10, 5)).containsExactly(0, 101, 101);
    assertThat(call(gpu, functional, "Malloc", 64, 1 << 30)).containsExactly(0, 2, 2);
    assertThat(call(gpu, functional, "Malloc", 64, 0)).containsExactly(0, 1, 1);
    long[] allocated = call(gpu, functional, "Malloc", 64, 100);
    assertThat(allocated[0]).isPositive();
    assertThat(allocated).endsWith(0, 0);
  }

  @Test
  void aThreadKnowsWhichGpuItIsOn() {
    try (Machine machine = Machine.create(GpuConfig.tiny(), 3)) {
      assertThat(call(machine.gpu(1), false, "GetDevice", 32)).containsExactly(1, 0, 0);
      assertThat(call(machine.gpu(1), false, "GetDeviceCount", 32)).containsExactly(3, 0, 0);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Name, 0, cudaSuccess",
    "String, 0, no error",
    "Name, 69, cudaErrorLaunchPendingCountExceeded",
    "String, 9, invalid configuration argument",
    "Name, 10, unrecognized error code"
  })
  void anErrorHasCudasWords(String part, int error, String words) {
    String ptx =
        HEAD
            + """
            .extern .func (.param .b64 r) __cudaCDP2GetErrorPART(.param .b32 e);
            .extern .func (.param .b32 r) vprintf(.param .b64 f, .param .b64 v);
            .entry k(.param .u32 error) {
              .reg .b64 %text; .reg .b32 %r; ld.param.u32 %r, [error];
              call (%text), __cudaCDP2GetErrorPART, (%r); call (%r), vprintf, (%text, 0);
              ret;
            }
            """
                .replace("PART", part);
    StringBuilder printed = new StringBuilder();
    gpu.setOutput(printed::append);
    gpu.loadPtx(ptx).kernel("k").grid(1).block(1).launch(error);
    assertThat(printed).hasToString(words);
  }
}
