package org.simt.bench.report.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Groups of tracks, which the format calls processes and threads. They keep their order. */
final class TraceFile {
  private final Map<String, Map<String, List<Slice>>> groups = new LinkedHashMap<>();

  /** Adds a track of slices that do not overlap. */
  void addTrack(String group, String name, List<Slice> slices) {
    groups.computeIfAbsent(group, key -> new LinkedHashMap<>()).put(name, slices);
  }

  /** Adds slices that may overlap, on as few tracks as hold them. */
  void addLanes(String group, String name, List<Slice> slices) {
    List<List<Slice>> lanes = new ArrayList<>();
    for (Slice slice : inOrder(slices)) {
      int lane = 0;
      while (lane < lanes.size() && end(lanes.get(lane)) > slice.startNanos()) {
        lane++;
      }
      if (lane == lanes.size()) {
        lanes.add(new ArrayList<>());
      }
      lanes.get(lane).add(slice);
    }
    for (int lane = 0; lane < lanes.size(); lane++) {
      addTrack(group, lanes.size() == 1 ? name : name + " (" + (lane + 1) + ")", lanes.get(lane));
    }
  }

  /** Adds slices on one track, each without what an earlier one covers. */
  void addClipped(String group, String name, List<Slice> slices) {
    List<Slice> track = new ArrayList<>();
    for (Slice slice : inOrder(slices)) {
      Slice rest = slice.from(end(track));
      if (rest.startNanos() < rest.endNanos()) {
        track.add(rest);
      }
    }
    addTrack(group, name, track);
  }

  /** Writes the trace, with some facts about it that a viewer shows as metadata. */
  void write(OutputStream stream, Map<String, String> about) throws IOException {
    try (JsonGenerator out = new JsonFactory().createGenerator(stream)) {
      out.writeStartObject();
      out.writeStringField("displayTimeUnit", "ns");
      writeFields(out, "otherData", about);
      out.writeArrayFieldStart("traceEvents");
      int process = 0;
      // Perfetto takes a thread whose number is its process's for the main one.
      int thread = groups.size();
      for (Map.Entry<String, Map<String, List<Slice>>> group : groups.entrySet()) {
        writeName(out, "process", ++process, 0, group.getKey());
        for (Map.Entry<String, List<Slice>> track : group.getValue().entrySet()) {
          writeName(out, "thread", process, ++thread, track.getKey());
          for (Slice slice : track.getValue()) {
            writeSlice(out, process, thread, slice);
          }
        }
      }
      out.writeEndArray();
      out.writeEndObject();
    }
  }

  private static List<Slice> inOrder(List<Slice> slices) {
    return slices.stream().sorted(Comparator.comparingLong(Slice::startNanos)).toList();
  }

  private static long end(List<Slice> track) {
    return track.isEmpty() ? 0 : track.get(track.size() - 1).endNanos();
  }

  private static void writeName(
      JsonGenerator out, String kind, int process, int thread, String name) throws IOException {
    startEvent(out, "M", process, thread, kind + "_name");
    endEvent(out, Map.of("name", name));
    startEvent(out, "M", process, thread, kind + "_sort_index");
    endEvent(out, Map.of("sort_index", Math.max(process, thread)));
  }

  private static void writeSlice(JsonGenerator out, int process, int thread, Slice slice)
      throws IOException {
    startEvent(out, "X", process, thread, slice.name());
    out.writeStringField("cat", slice.category());
    out.writeNumberField("ts", microseconds(slice.startNanos()));
    out.writeNumberField("dur", microseconds(slice.endNanos() - slice.startNanos()));
    endEvent(out, slice.details());
  }

  private static void startEvent(
      JsonGenerator out, String phase, int process, int thread, String name) throws IOException {
    out.writeStartObject();
    out.writeStringField("ph", phase);
    out.writeNumberField("pid", process);
    out.writeNumberField("tid", thread);
    out.writeStringField("name", name);
  }

  private static void endEvent(JsonGenerator out, Map<String, ?> arguments) throws IOException {
    writeFields(out, "args", arguments);
    out.writeEndObject();
  }

  private static void writeFields(JsonGenerator out, String name, Map<String, ?> fields)
      throws IOException {
    out.writeObjectFieldStart(name);
    for (Map.Entry<String, ?> field : new TreeMap<>(fields).entrySet()) {
      out.writePOJOField(field.getKey(), field.getValue());
    }
    out.writeEndObject();
  }

  private static BigDecimal microseconds(long nanos) {
    return BigDecimal.valueOf(nanos, 3);
  }
}
