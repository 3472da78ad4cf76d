package org.simt.bench.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a launch's arguments lie in a packed buffer. */
class ArgumentsTest {
  /** ptxas gives these parameters the offsets 32 and 96 for sm_80, and 48 and 112 for sm_90. */
  @Test
  void anArgumentIsAlignedWithinTheConstantBank(@TempDir Path folder) throws IOException {
    String main =
        """
        int cuFuncGetParamInfo(), *out = words();
        void *module, *kernel;
        cuModuleLoadData(&module, ".version 8.0\\n.target sm_70\\n.address_size 64\\n"
            ".entry k(.param .align 64 .b8 wide[64], .param .u64 out) { .reg .b32 %r; .reg .b64 %a;"
            "ld.param.b32 %r, [wide]; ld.param.u64 %a, [out]; st.u32 [%a], %r; }");
        cuModuleGetFunction(&kernel, module, "k");
        long first, second, bytes;
        cuFuncGetParamInfo(kernel, 0L, &first, &bytes);
        cuFuncGetParamInfo(kernel, 1L, &second, &bytes);
        char packed[128] = {0};
        packed[first] = 7;
        memcpy(packed + second, &out, 8);
        bytes += second;
        void *extra[] = {(void *)1, packed, (void *)2, &bytes, NULL};
        SHOW(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, extra));
        SHOW(first);
        SHOW(second);
        SHOW(fetch(out));
        """;

    assertThat(CProgram.of(folder, main).run().out()).isEqualTo("0 48 112 7");
  }
}
