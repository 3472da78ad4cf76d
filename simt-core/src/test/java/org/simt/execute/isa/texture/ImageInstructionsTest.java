package org.simt.execute.isa.texture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.CudaArray;
import org.simt.DeviceFloats;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Surface;
import org.simt.Texels;
import org.simt.Texture;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.KernelFaultException;
import org.simt.runtime.engine.TinyKernel;

/** What reference/textures cannot show. In each kernel {@code %b} is a handle. */
final class ImageInstructionsTest {
  private static final String RESULTS = "{%f0, %f1, %f2, %f3}";

  private final Gpu gpu = Gpu.create(GpuConfig.tiny());
  private final DeviceInts counting = gpu.copyOf(IntStream.range(0, 256).toArray()).named("x");
  private final CudaArray plane = CudaArray.copyOf(Texels.of(counting, 16, 16));
  private final Texture texture = Texture.of(plane).create();
  private final Surface surface = Surface.of(plane);

  @AfterEach
  void close() {
    gpu.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tex.2d.v4.f32.s32 R, [%b, {0, 0}]        | none    | out-of-bounds | 0x4d2 as a texture, which is no handle
          tex.2d.v4.f32.s32 R, [%b, {0, 0}]        | surface | out-of-bounds | as a texture; pass the kernel a live texture
          suq.width.b32 %f0, [%b]                  | texture | out-of-bounds | as a surface; pass the kernel a live surface
          tex.1d.v4.f32.s32 R, [%b, {0}]           | texture | out-of-bounds | as .1d at integer coordinates, but it is a 2D image; use tex2D
          tex.3d.v4.f32.s32 R, [%b, {0, 0, 0, 0}]  | texture | out-of-bounds | as .3d
          suld.b.1d.b32.zero %f0, [%b, {0}]        | surface | out-of-bounds | as .1d, but it is a 2D image
          suld.b.2d.b32.trap %f0, [%b, {64, 3}]    | surface | out-of-bounds | reads 4 bytes at byte 64, row 3, outside
          sust.b.2d.b32.trap [%b, {0, -1}], %t     | surface | out-of-bounds | (64 bytes a row, 16 rows)
          suld.b.2d.b32.clamp %f0, [%b, {2, 0}]    | surface | misaligned    | a surface's x counts bytes
          """)
  void aMistakeIsAFindingOnItsLine(String instruction, String object, String kind, String cause) {
    long handle =
        switch (object) {
          case "texture" -> texture.handle();
          case "surface" -> surface.handle();
          default -> 1234;
        };
    Launch launch = storing(instruction.replace("R,", RESULTS + ","), 1);
    DeviceFloats out = gpu.floats(1).fill(7);

    assertThat(launch.checked().launch(out, handle, 0).findings())
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.kind().label()).isEqualTo(kind);
              assertThat(finding.location().line()).isEqualTo(14);
              assertThat(finding.message()).contains(cause);
            });
    assertThat(out.toArray()).containsExactly(0);
    assertThatThrownBy(() -> launch.launch(out, handle, 0))
        .isInstanceOf(KernelFaultException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aTextureWhoseArrayWasFreedIsAFault() {
    long handle = texture.handle();
    plane.free();
    Launch launch = storing("tex.2d.v4.f32.s32 " + RESULTS + ", [%b, {0, 0}]", 1);

    assertThatThrownBy(() -> launch.launch(gpu.floats(1), handle, 0))
        .isInstanceOf(KernelFaultException.class)
        .hasMessageContainingAll(":14:", "has been freed");
  }

  @Test
  void eachLaneCanHaveItsOwnTexture() {
    Texture other = Texture.of(CudaArray.copyOf(Texels.of(gpu.ints(4).fill(-1), 2, 2))).create();
    DeviceInts out = gpu.ints(4);

    storing(
            "cvt.u64.u32 %rd0, %n; and.b32 %r1, %t, 1; setp.eq.u32 %p0, %r1, 0;"
                + " selp.b64 %rd1, %b, %rd0, %p0; tex.2d.v4.s32.s32 {%r2, _, _, _}, [%rd1, {%t, 1}];"
                + " mov.b32 %f0, %r2",
            4)
        .launch(out, texture, (int) other.handle());

    assertThat(out.toArray()).containsExactly(16, -1, 18, 0);
  }

  @Test
  void theCheckerSeesASurfacesRaceAndNotItsOrderedUse() {
    String write = "shl.b32 %r1, %t, 2; and.b32 %r1, %r1, 60; shr.u32 %r2, %t, 4;";
    write += " sust.b.2d.b32.trap [%b, {%r1, %r2}], %t; xor.b32 %r2, %r2, 2;";
    String read = " suld.b.2d.b32.trap %r3, [%b, {%r1, %r2}]; mov.b32 %f0, %r3";
    DeviceInts out = gpu.ints(64);

    assertThat(storing(write + read, 64).checked().launch(out, surface, 0).findings())
        .map(Finding::kind)
        .containsExactly(Finding.Kind.RACE);
    Launch ordered = storing(write + "bar.sync 0;" + read, 64).checked();
    assertThat(ordered.launch(out, surface, 0).findings()).isEmpty();
    assertThat(out.toArray()).isEqualTo(IntStream.range(0, 64).map(t -> t ^ 32).toArray());
  }

  @Test
  void aTexelThatIsReadAndThenWrittenInPlaceGivesItsOldValue() {
    Texture inPlace = Texture.of(Texels.of(counting, 256)).create();
    String body =
        "add.u32 %r1, %t, %n; mul.lo.u32 %r1, %r1, %r0; div.u32 %r1, %r1, %r0;"
            + " tex.1d.v4.s32.s32 {%r2, _, _, _}, [%b, {%r1}]; st.global.u32 [%mine], 0;"
            + " st.global.u32 [%mine+128], %r2;";

    TinyKernel.load(gpu, body).grid(1).block(32).functional().launch(counting, inPlace, 0);

    assertThat(counting.toArray()[63]).isEqualTo(31);
  }

  @ParameterizedTest
  @CsvSource({
    "txq.normalized_coords, 0",
    "txq.filter_mode, 0",
    "txq.addr_mode_1, 3",
    "txq.channel_order, 0x10b0",
    "txq.channel_data_type, 0x10d9",
    "txq.num_mipmap_levels, 0"
  })
  void aQueryGivesPtxsNumbers(String query, String expected) {
    DeviceInts out = gpu.ints(1);

    storing(query + ".b32 %r1, [%b]; mov.b32 %f0, %r1", 1).launch(out, texture, 0);

    assertThat(out.toArray()).containsExactly(Integer.decode(expected));
  }

  @Test
  void anObjectIsNoReference() {
    Launch launch = storing("istypep.texref %p0, %b; selp.f32 %f0, 1.0, 0.0, %p0", 1);
    DeviceFloats out = gpu.floats(1);

    launch.launch(out, texture, 0);
    assertThat(out.toArray()).containsExactly(0);
    launch.launch(out, 1L << 61, 0);
    assertThat(out.toArray()).containsExactly(1);
  }

  /** The weights are an H100's. */
  @ParameterizedTest
  @CsvSource({"1, 80", "2, 57", "3, 57", "4, 45", "7, 45", "8, 32", "16, 32"})
  void anisotropyNarrowsTheBlendOfLevels(int anisotropy, int weight) {
    Texels levels = Texels.of(gpu.copyOf(new float[] {0, 0, 0, 0, 256}), 2, 2).levels(2);
    Texture blended =
        Texture.of(CudaArray.copyOf(levels))
            .normalizedCoordinates(true)
            .levelFilter(Texture.Filter.LINEAR)
            .maxAnisotropy(anisotropy)
            .create();
    DeviceFloats out = gpu.floats(1);

    storing("tex.level.2d.v4.f32.f32 " + RESULTS + ", [%b, {0.5, 0.5}], 0.3125", 1)
        .launch(out, blended, 0);

    assertThat(out.toArray()).containsExactly(weight);
  }

  /** The coordinate is 0.75 + 2^-22, whose last bit moves the weight if it is kept. */
  @ParameterizedTest
  @CsvSource({"8192, 128", "8196, 129"})
  void aLargeTextureKeepsAnotherBitOfANormalizedCoordinate(int width, int weight) {
    float[] texels = new float[width];
    texels[width / 4 * 3] = 256;
    Texture line =
        Texture.of(CudaArray.copyOf(Texels.of(gpu.copyOf(texels), width)))
            .normalizedCoordinates(true)
            .filter(Texture.Filter.LINEAR)
            .create();
    DeviceFloats out = gpu.floats(1);

    storing("tex.1d.v4.f32.f32 " + RESULTS + ", [%b, {0f3F400004}]", 1).launch(out, line, 0);

    assertThat(out.toArray()).containsExactly(weight);
  }

  @Test
  void aGatherInASubnormalDirectionReadsItsOwnCube() {
    String gather = "tld4.r.cube.v4.f32.f32 " + RESULTS + ", [%b, {D, D, D, D}]";
    for (float texel : new float[] {3, 5}) {
      Texels faces = Texels.of(gpu.floats(24).fill(texel), 2, 2).cubemap();
      Texture cube = Texture.of(CudaArray.copyOf(faces)).seamless(true).create();
      DeviceFloats out = gpu.floats(1);
      storing(gather.replace("D,", "0f00000100,").replace("D}", "0.0}"), 1).launch(out, cube, 0);
      assertThat(out.toArray()).containsExactly(texel);
    }
  }

  @Test
  void aSampleWithNoGradientsOwesNothingToTheOneBefore() {
    Texels faces = Texels.of(gpu.copyOf(Arrays.copyOf(new float[] {1, 2, 3, 4}, 24)), 2, 2);
    Texture cube = Texture.of(CudaArray.copyOf(faces.cubemap())).maxAnisotropy(8).create();
    String sample = "tex.grad.cube.v4.f32.f32 " + RESULTS + ", [%b, WAY], STEP, STEP";
    String tiny = "{0f00000100, 0f00000100, 0f00000100, 0.0}";
    String endless = sample.replace("WAY", tiny).replace("STEP", "{1.0, 1.0, 1.0, 0.0}");
    String none =
        sample.replace("WAY", "{1.0, -0.5, -0.5, 0.0}").replace("STEP", "{0.0, 0.0, 0.0, 0.0}");
    DeviceFloats out = gpu.floats(1);

    storing(endless, 1).functional().launch(out, cube, 0);
    storing(none, 1).functional().launch(out, cube, 0);

    assertThat(out.toArray()).containsExactly(4);
  }

  /** One block that stores {@code %f0} after some statements. */
  private Launch storing(String statements, int threads) {
    return TinyKernel.load(gpu, statements + "; st.global.f32 [%mine], %f0;")
        .grid(1)
        .block(threads);
  }
}
