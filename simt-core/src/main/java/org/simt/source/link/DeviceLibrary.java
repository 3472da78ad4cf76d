package org.simt.source.link;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.simt.source.ptx.PtxModule;
import org.simt.source.ptx.PtxParser;

/** The parts of the device runtime that are written in PTX. */
enum DeviceLibrary {
  CONDITIONS("conditions.ptx", "cudaGraphSetConditional"),
  COPIES("copies.ptx", "__cudaCDP2Memcpy"),
  GRID_SYNC("grid-sync.ptx", "cudaCG");

  private final String file;
  private final String functionPrefix;

  DeviceLibrary(String file, String functionPrefix) {
    this.file = file;
    this.functionPrefix = functionPrefix;
  }

  /** Returns the further inputs that these need to link. */
  static List<PtxModule> neededBy(List<PtxModule> inputs) {
    return Stream.of(values())
        .filter(part -> part.isNamedIn(inputs))
        .map(DeviceLibrary::parse)
        .toList();
  }

  private boolean isNamedIn(List<PtxModule> inputs) {
    return inputs.stream()
        .flatMap(input -> input.functions().stream())
        .anyMatch(function -> function.name().startsWith(functionPrefix));
  }

  private PtxModule parse() {
    try (InputStream text = requireNonNull(DeviceLibrary.class.getResourceAsStream(file))) {
      return PtxParser.parse("the device runtime", PtxParser.read(file, text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
