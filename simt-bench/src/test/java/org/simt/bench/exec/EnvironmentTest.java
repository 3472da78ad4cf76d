package org.simt.bench.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.bench.exec.channel.StandIns;

class EnvironmentTest {
  @ParameterizedTest
  @CsvSource({
    "LD_LIBRARY_PATH, /mine, /stand-ins:/mine",
    "LD_LIBRARY_PATH, '', /stand-ins",
    "LD_PRELOAD, a.so, a.so /stand-ins/libcuda.so.1 /stand-ins/libcudart.so.12 /stand-ins/libcudart.so.13",
    "PYTHONPATH, src:lib, /stand-ins:src:lib",
    "NVCC_APPEND_FLAGS, -cudart static, -cudart static -cudart shared -lineinfo",
    "PYCUDA_DEFAULT_NVCC_FLAGS, -O3, -O3 -lineinfo",
    "TRITON_CACHE_DIR, /scratch, /scratch/simt"
  })
  void aValueOfTheUsersIsKept(String name, String own, String expected) {
    assertThat(prepared(Map.of(name, own))).containsEntry(name, expected);
  }

  @Test
  void noClientIsLeftWithARealDriver() {
    assertThat(prepared(Map.of("NUMBA_CUDA_DRIVER", "/usr/lib/libcuda.so")))
        .containsEntry("NUMBA_CUDA_DRIVER", "/stand-ins/libcuda-numba.so");
  }

  @Test
  void clientsCacheTheirCodeWithSimts() {
    assertThat(prepared(Map.of()))
        .containsEntry("NUMBA_CACHE_DIR", StandIns.cache() + "/numba")
        .containsEntry("TRITON_CACHE_DIR", StandIns.cache() + "/triton");
  }

  private static Map<String, String> prepared(Map<String, String> own) {
    Map<String, String> variables = new HashMap<>(own);
    Environment.prepare(variables, Path.of("/stand-ins"), Path.of("/socket"));
    return variables;
  }
}
