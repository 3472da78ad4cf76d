package org.simt.bench.workload.spec;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.simt.bench.io.yaml.Place;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlValue;

/**
 * Where a launch is queued, and the timed copies around it.
 *
 * @param stream absent for the default stream, which follows all earlier launches and is waited for
 * @param after the labels of earlier launches that it waits for, with their downloads
 */
public record Queueing(
    Optional<String> stream, List<String> after, List<Copy> uploads, List<Copy> downloads) {

  /** A blocking launch with no copies. */
  public static final Queueing PLAIN =
      new Queueing(Optional.empty(), List.of(), List.of(), List.of());

  /**
   * A copy of some elements of a buffer, between the GPU and their twins on the host.
   *
   * @param count absent for all from {@code start} on
   */
  public record Copy(String buffer, long start, OptionalLong count, boolean pageable, Place place) {
    private static Copy read(YamlValue value, Collection<String> buffers) {
      if (!value.isMapping()) {
        return new Copy(
            name(value, "buffer", buffers), 0, OptionalLong.empty(), false, value.place());
      }
      YamlFields fields = value.fields("buffer", "start", "count", "pageable");
      return new Copy(
          name(fields.required("buffer"), "buffer", buffers),
          fields.optional("start").map(Copy::elements).orElse(0L),
          fields.optional("count").stream().mapToLong(Copy::elements).findAny(),
          fields.flag("pageable"),
          value.place());
    }

    private static long elements(YamlValue value) {
      return value.whole(0, BufferReader.MAX_COUNT);
    }
  }

  static Queueing read(YamlFields launch, Collection<String> buffers, Collection<String> earlier) {
    return new Queueing(
        launch.optional("stream").map(YamlValue::text),
        oneOrMore(launch, "after").stream()
            .map(label -> name(label, "earlier launch", earlier))
            .toList(),
        oneOrMore(launch, "upload").stream().map(copy -> Copy.read(copy, buffers)).toList(),
        oneOrMore(launch, "download").stream().map(copy -> Copy.read(copy, buffers)).toList());
  }

  private static List<YamlValue> oneOrMore(YamlFields launch, String key) {
    return launch
        .optional(key)
        .map(value -> value.isList() ? value.items() : List.of(value))
        .orElse(List.of());
  }

  private static String name(YamlValue value, String kind, Collection<String> names) {
    if (!names.contains(value.text())) {
      throw value.unknown(kind, names);
    }
    return value.text();
  }
}
