package org.simt.execute.texture;

import static org.simt.execute.texture.Axis.FRACTION_BITS;
import static org.simt.execute.texture.Axis.ONE;
import static org.simt.execute.texture.Footprint.CORNERS;
import static org.simt.execute.texture.Lookup.LANES;
import static org.simt.execute.texture.Texture.CHANNELS;

import java.util.Arrays;
import org.simt.execute.texture.Footprint.Use;
import org.simt.execute.texture.Lookup.Detail;

/**
 * What one SM's texture unit computes. Fill in its {@link #lookup}, call one of the three methods
 * that take a texture, and read the {@link #results}. It allocates nothing.
 */
public final class TextureUnit {
  /** Where texels come from. */
  public interface Memory {
    /** Reads a texel for each of some lanes, into a row for each of its words. */
    void read(long[] addresses, int lanes, int bytes, int[][] words);

    /** Hears of a pass, after its reads. */
    void passed(Footprint footprint);
  }

  /** A gather goes round its square anticlockwise, from the left of the second row. */
  private static final int[] GATHERED_TAPS = {2, 3, 1, 0};

  private final Lookup lookup = new Lookup();
  private final Footprint footprint = new Footprint();
  private final Addressing addressing = new Addressing(lookup, footprint);
  private final Gradients gradients = new Gradients();
  private final Anisotropy anisotropy = new Anisotropy();
  private final Filter filter = new Filter();

  /** Each lane's {@link LevelChoice}, and the weight of the level that is being read. */
  private final int[] choices = new int[LANES];

  private final int[] levelWeights = new int[LANES];

  /** By tap, the words of the texels, and the values of one of their channels. */
  private final int[][][] words = new int[CORNERS][CHANNELS][LANES];

  private final int[][] values = new int[CORNERS][LANES];
  private final int[][] results = new int[CHANNELS][LANES];

  public Lookup lookup() {
    return lookup;
  }

  /** A row for each channel that was wanted, or for each texel of a gather. */
  public int[][] results() {
    return results;
  }

  /** Reads texels at integer coordinates, whatever the sampler's modes. Outside they are zero. */
  public void fetch(Texture texture, Memory memory) {
    begin(texture, Use.FETCH);
    addressing.fetch(texture);
    read(memory);
    passUnfiltered(texture);
    for (int rest = lookup.lanes & ~footprint.lanes; rest != 0; rest &= rest - 1) {
      for (int[] row : results) {
        row[Integer.numberOfTrailingZeros(rest)] = 0;
      }
    }
  }

  /** Gives the lookup's one channel of each texel that a linear filter would read in level 0. */
  public void gather(Texture texture, Memory memory) {
    begin(texture, Use.GATHER);
    addressing.begin(texture);
    Arrays.fill(footprint.levels, 0);
    Arrays.fill(levelWeights, ONE);
    addressing.locate(texture, lookup.lanes, levelWeights, 0);
    read(memory);
    if (footprint.channels == 0) {
      for (int[] row : results) {
        Arrays.fill(row, 0);
      }
      return;
    }
    int channel = Integer.numberOfTrailingZeros(footprint.channels);
    Encoding encoding = texture.encoding(channel);
    decode(texture, channel);
    for (int i = 0; i < CORNERS; i++) {
      int tap = GATHERED_TAPS[i];
      for (int lane = 0; lane < LANES; lane++) {
        results[i][lane] = gathered(encoding, tap, lane);
      }
    }
  }

  /** Samples at float coordinates. */
  public void sample(Texture texture, Memory memory) {
    begin(texture, texture.linear ? Use.LINEAR : Use.POINT);
    addressing.begin(texture);
    if (lookup.detail != Detail.GRADIENTS || texture.levels.anisotropy() == 1) {
      chooseLevels(texture);
      sampleOnce(texture, lookup.lanes, memory);
      return;
    }
    for (int rest = lookup.lanes; rest != 0; rest &= rest - 1) {
      int lane = Integer.numberOfTrailingZeros(rest);
      choices[lane] = texture.levels.choose(gradients.measure(texture, lookup, lane));
      anisotropy.set(texture, lane, gradients, addressing);
    }
    for (int sample = 0, lanes = lookup.lanes; ; sample++) {
      lanes = anisotropy.moveTo(sample, lanes, addressing);
      if (lanes == 0) {
        return;
      }
      sampleOnce(texture, lanes, memory);
      anisotropy.add(sample, lanes, lookup.lanes, results);
    }
  }

  /** A channel that a texel lacks is zero. */
  private void begin(Texture texture, Use use) {
    TexelFormat format = texture.image().format();
    footprint.use = use;
    footprint.geometry = texture.image().layout().geometry();
    footprint.detail = lookup.detail;
    footprint.tiled = texture.image().layout().isTiled();
    footprint.texelBytes = format.bytes();
    footprint.channelBytes = format.channel().bytes();
    footprint.channels = lookup.channels & ((1 << format.channels()) - 1);
    for (int rest = lookup.channels & ~footprint.channels; rest != 0; rest &= rest - 1) {
      Arrays.fill(results[Integer.numberOfTrailingZeros(rest)], 0);
    }
  }

  private void chooseLevels(Texture texture) {
    LevelChoice levels = texture.levels;
    if (!levels.varies() || lookup.detail == Detail.BASE) {
      Arrays.fill(choices, levels.choose(LevelChoice.BASE));
      return;
    }
    for (int rest = lookup.lanes; rest != 0; rest &= rest - 1) {
      int lane = Integer.numberOfTrailingZeros(rest);
      choices[lane] =
          levels.choose(
              lookup.detail == Detail.LEVEL
                  ? LevelChoice.of(Float.intBitsToFloat(lookup.level[lane]))
                  : gradients.measure(texture, lookup, lane));
    }
  }

  private void sampleOnce(Texture texture, int lanes, Memory memory) {
    int between = 0;
    for (int lane = 0; lane < LANES; lane++) {
      int fraction = choices[lane] & (ONE - 1);
      footprint.levels[lane] = choices[lane] >> FRACTION_BITS;
      levelWeights[lane] = ONE - fraction;
      between |= -fraction >>> 31 << lane;
    }
    if (!texture.filtered) {
      addressing.locate(texture, lanes, levelWeights, 0);
      read(memory);
      passUnfiltered(texture);
      return;
    }
    for (int rest = footprint.channels; rest != 0; rest &= rest - 1) {
      filter.clear(texture, Integer.numberOfTrailingZeros(rest));
    }
    addLevel(texture, lanes, memory);
    if ((between & lanes) != 0) {
      for (int lane = 0; lane < LANES; lane++) {
        footprint.levels[lane]++;
        levelWeights[lane] = ONE - levelWeights[lane];
      }
      addLevel(texture, between & lanes, memory);
    }
    for (int rest = footprint.channels; rest != 0; rest &= rest - 1) {
      int channel = Integer.numberOfTrailingZeros(rest);
      filter.finish(texture, channel, results[channel]);
    }
  }

  private void addLevel(Texture texture, int lanes, Memory memory) {
    int planes = texture.linear && footprint.geometry == Geometry.VOLUME ? 2 : 1;
    for (int plane = 0; plane < planes; plane++) {
      addressing.locate(texture, lanes, levelWeights, plane);
      read(memory);
      for (int rest = footprint.channels; rest != 0; rest &= rest - 1) {
        int channel = Integer.numberOfTrailingZeros(rest);
        decode(texture, channel);
        filter.add(texture, channel, footprint, values);
      }
    }
  }

  private void read(Memory memory) {
    for (int tap = 0; tap < footprint.taps(); tap++) {
      int lanes = footprint.lanesReading(tap);
      if (lanes != 0) {
        memory.read(footprint.addresses[tap], lanes, footprint.texelBytes, words[tap]);
      }
    }
    memory.passed(footprint);
  }

  private void passUnfiltered(Texture texture) {
    for (int rest = footprint.channels; rest != 0; rest &= rest - 1) {
      int channel = Integer.numberOfTrailingZeros(rest);
      Encoding encoding = texture.encoding(channel);
      decode(texture, channel);
      for (int lane = 0; lane < LANES; lane++) {
        results[channel][lane] = encoding.exact(values[0][lane]);
      }
    }
  }

  /** Fills in the values of one channel. */
  private void decode(Texture texture, int channel) {
    int bits = Byte.SIZE * footprint.channelBytes;
    int unused = Integer.SIZE - bits;
    int above = unused - channel * bits % Integer.SIZE;
    int mask = texture.image().format().channel().isSignedInteger() ? -1 : -1 >>> unused;
    for (int tap = 0; tap < footprint.taps(); tap++) {
      int[] from = words[tap][channel * bits / Integer.SIZE];
      int[] row = values[tap];
      for (int lane = 0; lane < LANES; lane++) {
        row[lane] = from[lane] << above >> unused & mask;
      }
      texture.encoding(channel).decode(row);
      for (int rest = footprint.borderLanes[tap]; rest != 0; rest &= rest - 1) {
        row[Integer.numberOfTrailingZeros(rest)] = texture.border(channel);
      }
    }
  }

  /** A gathered texel has the filter's precision. A cube's corner is a mean of the other three. */
  private int gathered(Encoding encoding, int tap, int lane) {
    if ((addressing.cornerLanes[tap] >> lane & 1) == 0) {
      int value = values[tap][lane];
      return encoding == Encoding.SNORM8 ? encoding.ofSum(value * ONE) : encoding.exact(value);
    }
    int own = values[tap ^ 3][lane];
    int first = values[tap ^ 1][lane];
    int second = values[tap ^ 2][lane];
    int third = Addressing.THIRD;
    if (!encoding.isFloat()) {
      return encoding == Encoding.INTEGER
          ? own
          : encoding.ofSum(third * (first + second) + (ONE - 2 * third) * own);
    }
    double others = real(encoding, first) + real(encoding, second);
    return encoding.ofSum((third * others + (ONE - 2.0 * third) * real(encoding, own)) / ONE);
  }

  private static double real(Encoding encoding, int value) {
    return Float.intBitsToFloat(encoding.exact(value));
  }
}
