package org.simt.bench.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Pools, mappings and peers, where no recording of one GPU can show the rule. */
@Timeout(120)
class MemoryKindsTest {
  @TempDir Path folder;

  @Test
  void aFullGpuWaitsForTheFreesThatAreQueued() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int cudaMallocAsync(), cudaFreeAsync();
                int *x, failures = 0;
                for (long i = 0; i < 20; i++) {
                  failures += cudaMallocAsync(&x, (1L << 30) + i, NULL) || launch("digit", NULL, x, 1, 0) || cudaFreeAsync(x, NULL);
                }
                SHOW(failures);
                SHOW(cudaDeviceSynchronize());
                SHOW(cudaFree(x));
                """)
            .run();

    assertThat(run.out()).isEqualTo("0 0 1");
  }

  @Test
  void memoryThatIsMappedTwiceIsTheSameAtBothAddressesUntilItIsUnmapped() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int cuMemAddressReserve(), cuMemCreate(), cuMemMap(), cuMemSetAccess(), cuMemUnmap();
                int properties[8] = {1, 0, 1, 0}, access[3] = {1, 0, 3};
                long page = 2 << 20, memory;
                char *range;
                cudaFree(NULL);
                cuMemAddressReserve(&range, 1L << 40, 0L, 0L, 0L);
                cuMemCreate(&memory, page, properties, 0L);
                cuMemMap(range, page, 0L, memory, 0L);
                cuMemMap(range + page, page, 0L, memory, 0L);
                cuMemSetAccess(range, 2 * page, access, 1L);
                launch("digit", NULL, range, 1, 0);
                launch("digit", NULL, range + page, 2, 0);
                SHOW(fetch((int *)range));
                SHOW(cudaMemset(range + page - 4, 0, 8L));
                SHOW(fetch((int *)range));
                cuMemUnmap(range, page);
                launch("digit", NULL, range, 3, 0);
                SHOW(cudaDeviceSynchronize());
                """)
            .run();

    assertThat(run.out()).isEqualTo("12 0 0 700");
  }

  @Test
  void peerAccessIsEnabledOnceAndInOneDirection() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int cudaDeviceCanAccessPeer(), cudaDeviceEnablePeerAccess(), cudaDeviceDisablePeerAccess(), can;
                cudaDeviceCanAccessPeer(&can, 0, 1);
                SHOW(can);
                SHOW(cudaDeviceEnablePeerAccess(1, 0));
                SHOW(cudaDeviceEnablePeerAccess(1, 0));
                cudaSetDevice(1);
                SHOW(cudaDeviceDisablePeerAccess(0));
                """)
            .run(2);

    assertThat(run.out()).isEqualTo("1 0 704 705");
  }

  @Test
  void aPrefetchGoesToTheGpuThatItNamesWhateverItsStream() throws IOException {
    CProgram.Run run =
        CProgram.of(
                folder,
                """
                int cuMemPrefetchAsync(), *x;
                cudaMallocManaged(&x, 16L, 1);
                SHOW(cuMemPrefetchAsync(x, 16L, 1, NULL));
                cudaDeviceSynchronize();
                cudaSetDevice(1);
                launch("digit", NULL, x, 1, 0);
                cudaDeviceSynchronize();
                """)
            .run(2);

    assertThat(run.out()).isEqualTo("0");
    assertThat(run.profiles().get(0).pageFaults()).isZero();
  }
}
