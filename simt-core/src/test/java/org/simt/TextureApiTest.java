package org.simt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;

final class TextureApiTest {
  /** Thread x reads texel (x, y), or adds 100 to it. {@code sample} reads at (x, 0.5). */
  private static final String PTX =
      """
      .version 8.0
      .target sm_70
      .address_size 64
      .entry row(.param .u64 texture, .param .u64 out, .param .u32 y) {
        .reg .b32 %r<6>; .reg .b64 %d<3>;
        ld.param.u64 %d0, [texture]; ld.param.u64 %d1, [out]; ld.param.u32 %r1, [y];
        mov.u32 %r0, %tid.x;
        tex.2d.v4.s32.s32 {%r2, %r3, %r4, %r5}, [%d0, {%r0, %r1}];
        mad.wide.u32 %d2, %r0, 4, %d1;
        st.global.u32 [%d2], %r2;
      }
      .entry sample(.param .u64 texture, .param .u64 out, .param .f32 x) {
        .reg .b32 %r<5>; .reg .b64 %d<2>;
        ld.param.u64 %d0, [texture]; ld.param.u64 %d1, [out]; ld.param.f32 %r0, [x];
        tex.2d.v4.s32.f32 {%r1, %r2, %r3, %r4}, [%d0, {%r0, 0f3F000000}];
        st.global.u32 [%d1], %r1;
      }
      .entry raise(.param .u64 surface, .param .u32 y) {
        .reg .b32 %r<3>; .reg .b64 %d;
        ld.param.u64 %d, [surface]; ld.param.u32 %r1, [y];
        mov.u32 %r0, %tid.x; shl.b32 %r0, %r0, 2;
        suld.b.2d.b32.trap {%r2}, [%d, {%r0, %r1}];
        add.s32 %r2, %r2, 100;
        sust.b.2d.b32.trap [%d, {%r0, %r1}], {%r2};
      }
      """;

  private final Machine machine = Machine.create(GpuConfig.tiny(), 2);
  private final Gpu gpu = machine.gpu(0);
  private final KernelModule module = gpu.loadPtx(PTX);
  private final DeviceInts counting = gpu.copyOf(IntStream.range(0, 256).toArray()).named("x");

  @AfterEach
  void close() {
    machine.close();
  }

  @Test
  void anArrayOfAnyShapeGivesBackItsBytes() {
    SplittableRandom random = new SplittableRandom(1);
    byte[] bytes = new byte[1 << 20];
    random.nextBytes(bytes);
    DeviceBytes source = gpu.copyOf(bytes);
    for (int round = 0; round < 60; round++) {
      int[] size = random.ints(1 + round % 3, 1, 38).toArray();
      Texels.Type type = Texels.Type.values()[random.nextInt(4)];
      int channels = 1 << random.nextInt(3);
      Texels texels = Texels.of(source, size).type(type).channels(channels);
      CudaArray array =
          CudaArray.copyOf(size.length > 1 && round % 2 == 0 ? texels.layered() : texels);
      int count =
          IntStream.of(size).reduce(channels, (a, b) -> a * b)
              * (type.name().endsWith("8") ? 1 : 2);
      DeviceBytes back = gpu.bytes(count);

      array.copyTo(back);

      assertThat(back.toArray()).as("%s", texels).isEqualTo(Arrays.copyOf(bytes, count));
    }
  }

  @Test
  void aTextureInPlaceSeesLaterWritesAndAnArrayDoesNot() {
    Texture inPlace = Texture.of(Texels.of(counting, 3, 4).pitchBytes(32)).create();
    CudaArray array = CudaArray.copyOf(Texels.of(counting, 3, 4));
    Texture copied = Texture.of(array).create();
    counting.slice(8, 1).fill(-1);

    assertThat(row(inPlace, 1)).containsExactly(-1, 9, 10, 0);
    assertThat(row(copied, 2)).containsExactly(6, 7, 8, 0);
    array.copyFrom(counting);
    assertThat(row(copied, 2)).containsExactly(6, 7, -1, 0);
  }

  @Test
  void aSurfaceWritesOnlyItsOwnLevel() {
    CudaArray array = CudaArray.copyOf(Texels.of(counting, 4, 4).levels(3));

    module.kernel("raise").grid(1).block(2).checked().launch(Surface.of(array, 1), 1);

    DeviceInts all = gpu.ints(21);
    array.copyTo(all);
    assertThat(all.toArray()).startsWith(0, 1, 2, 3, 4, 5).endsWith(15, 16, 17, 118, 119, 20);
  }

  /** As on an H100. */
  @Test
  void mipmapsHaveNormalizedCoordinatesUnaskedButThenDoNotWrap() {
    Texture.Builder levels =
        Texture.of(copy(Texels.of(counting, 8, 8).levels(4))).address(Texture.Address.WRAP);
    Launch sample = module.kernel("sample").grid(1).block(1);
    DeviceInts out = gpu.ints(3);

    sample.launch(levels.create(), out, 0.5);
    sample.launch(levels.create(), out.slice(1, 1), 1.5);
    sample.launch(levels.normalizedCoordinates(true).create(), out.slice(2, 1), 1.5);

    assertThat(out.toArray()).containsExactly(36, 39, 36);
  }

  @Test
  void aCopyToAnArrayTakesSimulatedTime() {
    CudaArray.copyOf(Texels.of(counting, 16, 16));

    assertThat(gpu.timeline().operations())
        .last()
        .satisfies(copy -> assertThat(copy.label()).isEqualTo("x to the CUDA array of x"))
        .satisfies(copy -> assertThat(copy.bytes()).isEqualTo(1024));
  }

  @Test
  void texelsThatTheGpuCannotHaveAreRefused() {
    refused(() -> Texels.of(counting, 4, 0), "above zero");
    refused(() -> Texels.of(counting, 4).channels(3), "1, 2 or 4 channels");
    refused(() -> copy(Texels.of(gpu.doubles(4), 4)), "give its bits a type()");
    refused(() -> copy(Texels.of(counting, 16, 17)), "take 1088 bytes, which is more than x");
    refused(
        () -> copy(Texels.of(counting, 1, 65537)), "at most 131072 x 65536 texels, not 1 x 65537");
    refused(() -> copy(Texels.of(counting, 1, 1, 2049).layered()), "x 2048 texels");
    refused(
        () -> copy(Texels.of(counting, 1, 1, Integer.MAX_VALUE).cubemap().layered()), "six faces");
    refused(() -> copy(Texels.of(counting, 4).layered()), "a number of layers");
    refused(() -> copy(Texels.of(counting, 4, 2).cubemap()), "square");
    refused(() -> copy(Texels.of(counting, 7, 4).levels(4)), "at most 3 levels");
    refused(
        () -> Surface.of(copy(Texels.of(gpu.bytes(40000), 40000))),
        "for a surface has at most 32768");
    refused(() -> Surface.of(copy(Texels.of(counting, 4)), 1), "no level 1");
    refused(() -> Texture.of(Texels.of(counting, 2, 2, 2)), "CudaArray.copyOf");
    refused(() -> Texture.of(Texels.of(counting.slice(4, 8), 8)), "multiple of 512");
    refused(() -> Texture.of(Texels.of(counting, 3, 4)), "12 bytes apart");
    refused(() -> Texture.of(Texels.of(counting, 9, 4).pitchBytes(32)), "has 36 bytes");
    refused(() -> Texture.of(Texels.of(counting, 257)), "more than x");
  }

  @Test
  void settingsThatDoNotGoWithTheTexelsAreRefused() {
    CudaArray ints = copy(Texels.of(counting, 4, 4));

    refused(() -> Texture.of(ints).filter(Texture.Filter.LINEAR).create(), "holds s32");
    refused(() -> Texture.of(ints).normalizedRead(true).create(), "8- and 16-bit");
    refused(() -> Texture.of(ints).seamless(true).create(), "only a cubemap");
    refused(() -> Texture.of(ints).levelRange(2, 1).create(), "least level first");
  }

  @Test
  void aLaunchRefusesATextureThatItCouldNotRead() {
    CudaArray array = copy(Texels.of(counting, 4, 4));
    Texture texture = Texture.of(array).create();
    Launch row = module.kernel("row").grid(1).block(1);
    Launch onPeer = machine.gpu(1).loadPtx(PTX).kernel("row").grid(1).block(1);

    refused(
        () -> row.launch(texture, counting, texture),
        "argument 3 of row is u32, and cannot take a texture of");
    refused(() -> onPeer.launch(texture, counting, 0), "belongs to another GPU");
    refused(() -> row.launch(array, counting, 0), "pass a Texture or a Surface");
    Texture.Builder builder = Texture.of(array);
    refused(() -> row.launch(builder, counting, 0), "argument 1 of row cannot be a texture's");
    refused(() -> row.launch(TensorMap.of(counting, 4), counting, 0), "end it with tiled()");
    array.free();
    refused(builder::create, "has been freed");
    refused(() -> row.launch(texture, counting, 0), "the CUDA array of x has been freed");
  }

  private int[] row(Texture texture, int y) {
    DeviceInts out = gpu.ints(4);
    module.kernel("row").grid(1).block(4).checked().launch(texture, out, y);
    return out.toArray();
  }

  private static CudaArray copy(Texels texels) {
    return CudaArray.copyOf(texels);
  }

  private static void refused(ThrowingCallable call, String cause) {
    assertThatThrownBy(call).isInstanceOf(InvalidInputException.class).hasMessageContaining(cause);
  }
}
