package org.simt.bench.exec.code;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.simt.source.ptx.Limits;

/** Machine code in an ELF file, of which simt reads only what {@code ptxas} noted beside it. */
final class Cubin {
  static final int MAGIC = 0x464C457F;

  private static final int HEADER_BYTES = 64;
  private static final int SECTION_HEADER_BYTES = 64;
  private static final int SYMBOL_BYTES = 24;
  private static final int CLASS_64 = 2;
  private static final int MACHINE_CUDA = 190;
  private static final int SYMBOL_TABLE = 2;
  private static final int KERNEL_SYMBOL = 0x10;

  /** An index too large for the header stands in the first section's. */
  private static final int ELSEWHERE = 0xFFFF;

  /** Before this version of the ABI, the architecture is the low byte of the flags. */
  private static final int ABI_OF_CUDA_13 = 8;

  // A record of .nv.info is a format, an attribute and 16 bits: its value, or the size of its
  // value.
  private static final int SIZED_FORMAT = 4;
  private static final int STACK_SIZE = 0x12;
  private static final int REGISTER_CAP = 0x1b;
  private static final int REGISTER_COUNT = 0x2f;
  private static final int NO_CAP = 255;

  /** From sm_90 on, a kernel's section of shared memory starts with the driver's share. */
  private static final int RESERVED_SHARED_BYTES = 1024;

  /**
   * What {@code ptxas} gave a kernel.
   *
   * @param registerCap the most registers that it was allowed, or zero
   */
  record Kernel(Resources resources, int registerCap) {}

  private record Section(int nameOffset, int type, long offset, long sizeBytes, int link) {}

  private final Extent image;
  private final int architecture;
  private final List<Section> sections = new ArrayList<>();
  private final Map<String, Section> byName = new HashMap<>();

  /** Sections and names may overlap, so a small image could ask for endless reading. */
  private long unspentBytes = Extent.MOST_BYTES;

  Cubin(Extent image) {
    this.image = image;
    ByteBuffer header = image.read(0, HEADER_BYTES);
    if (header.getInt(0) != MAGIC
        || header.get(4) != CLASS_64
        || header.getShort(18) != MACHINE_CUDA) {
      throw new CodeException(
          CodeException.Reason.INVALID_IMAGE, image.name() + " is not machine code for a GPU");
    }
    architecture = Byte.toUnsignedInt(header.get(header.get(8) < ABI_OF_CUDA_13 ? 48 : 49));
    long table = header.getLong(40);
    Section first = section(image.read(table, SECTION_HEADER_BYTES), 0);
    long count = header.getShort(60) == 0 ? first.sizeBytes : header.getChar(60);
    ByteBuffer headers = read(table, count * SECTION_HEADER_BYTES);
    for (int at = 0; at < headers.limit(); at += SECTION_HEADER_BYTES) {
      sections.add(section(headers, at));
    }
    ByteBuffer names =
        read(section(header.getChar(62) == ELSEWHERE ? first.link : header.getChar(62)));
    sections.forEach(section -> byName.put(string(names, section.nameOffset), section));
  }

  /** The number of its target: 90 for sm_90 and sm_90a. */
  int architecture() {
    return architecture;
  }

  /** The PTX that {@code -lineinfo} and {@code -G} leave, with a NUL for each line's end. */
  Optional<String> ptx() {
    // A relocatable cubin numbers the section, and one that is linked has that of each input.
    List<String> names =
        byName.keySet().stream().filter(name -> name.startsWith(".nv_debug_ptx_txt")).toList();
    return Optional.ofNullable(names.size() == 1 ? byName.get(names.get(0)) : null)
        .map(section -> read(section.offset, Math.min(section.sizeBytes, Limits.FILE_BYTES + 1)))
        .map(text -> StandardCharsets.UTF_8.decode(text).toString().replace('\0', '\n'));
  }

  /** About how many bytes it has taken to unpack a fatbin's cubin, and to read it so far. */
  long readingBytes() {
    return image.sizeBytes() + Extent.MOST_BYTES - unspentBytes;
  }

  /** The resources of each kernel, by its PTX name. */
  Map<String, Kernel> kernels() {
    Map<Integer, Integer> registers = bySymbol(REGISTER_COUNT);
    Map<Integer, Integer> stacks = bySymbol(STACK_SIZE);
    Map<String, Kernel> kernels = new TreeMap<>();
    kernelNames()
        .forEach(
            (symbol, name) -> {
              int count = registers.getOrDefault(symbol, 0);
              // The stack of a kernel that recurses may be marked as unknown.
              int stack = Math.max(stacks.getOrDefault(symbol, 0), 0);
              if (count > 0 && count <= NO_CAP) {
                Resources resources = new Resources(count, sharedBytes(name), stack);
                kernels.put(name, new Kernel(resources, registerCap(name)));
              }
            });
    return kernels;
  }

  private Map<Integer, String> kernelNames() {
    Map<Integer, String> names = new HashMap<>();
    Section table = byName.get(".symtab");
    if (table != null && table.type == SYMBOL_TABLE) {
      ByteBuffer symbols = read(table);
      ByteBuffer strings = read(section(table.link));
      for (int at = 0; at + SYMBOL_BYTES <= symbols.limit(); at += SYMBOL_BYTES) {
        if ((symbols.get(at + 5) & KERNEL_SYMBOL) != 0) {
          names.put(at / SYMBOL_BYTES, string(strings, symbols.getInt(at)));
        }
      }
    }
    return names;
  }

  private Map<Integer, Integer> bySymbol(int attribute) {
    Map<Integer, Integer> values = new HashMap<>();
    forEachRecord(
        ".nv.info",
        (found, value) -> {
          if (found == attribute && value.limit() == 2 * Integer.BYTES) {
            values.put(value.getInt(0), value.getInt(Integer.BYTES));
          }
        });
    return values;
  }

  private int sharedBytes(String kernel) {
    Section shared = byName.get(".nv.shared." + kernel);
    long bytes =
        shared == null ? 0 : shared.sizeBytes - (architecture < 90 ? 0 : RESERVED_SHARED_BYTES);
    return (int) Math.max(0, Math.min(bytes, Extent.MOST_BYTES));
  }

  private int registerCap(String kernel) {
    int[] cap = {0};
    forEachRecord(
        ".nv.info." + kernel,
        (found, value) -> {
          if (found == REGISTER_CAP && value.limit() == Short.BYTES && value.getChar(0) < NO_CAP) {
            cap[0] = value.getChar(0);
          }
        });
    return cap[0];
  }

  private void forEachRecord(
      String sectionName, BiConsumer<Integer, ByteBuffer> attributeAndValue) {
    Section section = byName.get(sectionName);
    ByteBuffer records = section == null ? ByteBuffer.allocate(0) : read(section);
    for (int at = 0; at + Integer.BYTES <= records.limit(); ) {
      boolean sized = records.get(at) == SIZED_FORMAT;
      int start = at + (sized ? Integer.BYTES : Short.BYTES);
      int bytes = sized ? records.getChar(at + Short.BYTES) : Short.BYTES;
      if (bytes > records.limit() - start) {
        throw image.damaged("a note of ptxas runs past its section");
      }
      attributeAndValue.accept(
          (int) records.get(at + 1), records.slice(start, bytes).order(ByteOrder.LITTLE_ENDIAN));
      at = start + bytes;
    }
  }

  private static Section section(ByteBuffer headers, int at) {
    return new Section(
        headers.getInt(at),
        headers.getInt(at + 4),
        headers.getLong(at + 24),
        headers.getLong(at + 32),
        headers.getInt(at + 40));
  }

  private Section section(int index) {
    if (index < 0 || index >= sections.size()) {
      throw image.damaged("it names a section that it does not have");
    }
    return sections.get(index);
  }

  private ByteBuffer read(Section section) {
    return read(section.offset, section.sizeBytes);
  }

  private ByteBuffer read(long offset, long bytes) {
    Extent part = image.part(offset, bytes);
    spend(bytes);
    return ByteBuffer.wrap(part.bytes()).order(ByteOrder.LITTLE_ENDIAN);
  }

  private String string(ByteBuffer table, int offset) {
    for (int end = offset; end >= 0 && end < table.limit(); end++) {
      if (table.get(end) == 0) {
        spend(end - offset);
        return StandardCharsets.UTF_8.decode(table.slice(offset, end - offset)).toString();
      }
    }
    throw image.damaged("a name lies outside its table");
  }

  private void spend(long bytes) {
    unspentBytes -= bytes;
    if (unspentBytes < 0) {
      throw image.damaged("its tables are larger than " + (Extent.MOST_BYTES >> 20) + " MiB");
    }
  }
}
