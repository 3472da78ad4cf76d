package org.simt.source.link;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.simt.source.ptx.PtxModule;
import org.simt.source.ptx.PtxParser;

/** The part of the device runtime that is written in PTX: copies, which are child grids. */
final class DeviceLibrary {
  private static final String FILE = "copies.ptx";
  private static final String COPY_FUNCTIONS = "__cudaCDP2Memcpy";

  private DeviceLibrary() {}

  /** Returns one more input to link, if these need it. */
  static Optional<PtxModule> neededBy(List<PtxModule> inputs) {
    if (inputs.stream()
        .flatMap(input -> input.functions().stream())
        .noneMatch(function -> function.name().startsWith(COPY_FUNCTIONS))) {
      return Optional.empty();
    }
    try (InputStream text = requireNonNull(DeviceLibrary.class.getResourceAsStream(FILE))) {
      return Optional.of(PtxParser.parse("the device runtime", PtxParser.read(FILE, text)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
