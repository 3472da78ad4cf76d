package org.simt.bench.io.yaml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.simt.bench.io.Snapshot;
import org.simt.diagnostic.InvalidInputException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Builds {@link YamlValue}s from a YAML parser's events. Going by events loads few classes, makes
 * no object that the file asks for, and stops at a limit before the memory is spent.
 */
public final class YamlReader {
  private static final int MAX_MIB = 4;
  private static final int MAX_VALUES = 1_000_000;
  private static final int MAX_DEPTH = 32;
  private static final Set<String> NOTHING = Set.of("", "~", "null", "Null", "NULL");

  /** An anchored value, and how many values each alias of it stands for. */
  private record Anchor(YamlValue value, int size) {}

  private final String source;
  private final boolean hasLines;
  private final Parser parser;
  private final Map<String, Anchor> anchors = new HashMap<>();
  private Place lastPlace;
  private int values;

  private YamlReader(String source, boolean hasLines, String text) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(MAX_MIB << 20);
    this.source = source;
    this.hasLines = hasLines;
    // Text copied from a web page has no-break spaces, which to YAML are letters.
    this.parser = new ParserImpl(new StreamReader(text.replace('\u00a0', ' ')), options);
    this.lastPlace = new Place(source, hasLines ? 1 : 0);
  }

  /** Reads a file that holds one document. */
  public static YamlValue read(Path file) {
    return read(file, new Snapshot());
  }

  /** Reads a snapshot's file that holds one document. */
  public static YamlValue read(Path file, Snapshot snapshot) {
    snapshot.refuseMachineCode(file);
    byte[] bytes = snapshot.bytes(file, MAX_MIB, "a YAML file; put data in a .npy file");
    StringWriter text = new StringWriter();
    try (Reader decoded = new UnicodeReader(new ByteArrayInputStream(bytes))) {
      decoded.transferTo(text);
    } catch (IOException e) {
      throw new InvalidInputException(file + ": the text is not UTF-8; save the file as UTF-8", e);
    }
    return new YamlReader(file.toString(), true, text.toString()).document("the file");
  }

  /** Reads the {@code yaml} that an option stands for. Messages quote what the user typed. */
  public static YamlValue readOption(String option, String typed, String yaml) {
    return new YamlReader(option + " " + typed, false, yaml).document(option);
  }

  private YamlValue document(String name) {
    try {
      YamlValue document = YamlValue.scalar(lastPlace, name, null);
      while (!parser.checkEvent(Event.ID.StreamEnd)) {
        if (parser.getEvent().is(Event.ID.DocumentStart)) {
          YamlValue next = value(name, 0);
          if (!document.isEmpty() && !next.isEmpty()) {
            throw next.error("a second YAML document starts here; a file holds one");
          }
          document = next.isEmpty() ? document : next;
        }
      }
      if (document.isEmpty()) {
        throw document.error(name + " is empty");
      }
      return document;
    } catch (YAMLException e) {
      throw malformed(e);
    } catch (NumberFormatException e) {
      throw lastPlace.error("not valid YAML: an escape is out of range");
    }
  }

  private YamlValue value(String name, int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    Place place = placeOf(event.getStartMark());
    if (depth > MAX_DEPTH) {
      throw place.error("nested past the limit of " + MAX_DEPTH + " levels");
    }
    if (event instanceof AliasEvent) {
      return alias(event.getAnchor(), place);
    }
    int valuesBefore = values;
    count(1, place);
    YamlValue value;
    if (event instanceof ScalarEvent scalar) {
      boolean nothing = scalar.isPlain() && NOTHING.contains(scalar.getValue());
      value = YamlValue.scalar(place, name, nothing ? null : scalar.getValue());
    } else if (event.is(Event.ID.SequenceStart)) {
      value = YamlValue.list(place, name, items(name, depth + 1));
    } else {
      value = YamlValue.mapping(place, name, entries(depth + 1));
    }
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchor(value, values - valuesBefore));
    }
    return value;
  }

  private YamlValue alias(String name, Place place) {
    Anchor anchor = anchors.get(name);
    if (anchor == null) {
      throw place.error("*" + name + " has no complete anchor &" + name + " before it");
    }
    count(anchor.size(), place);
    return anchor.value();
  }

  private List<YamlValue> items(String name, int depth) {
    List<YamlValue> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(value(name, depth));
    }
    parser.getEvent();
    return items;
  }

  private Map<String, YamlValue.Entry> entries(int depth) {
    Map<String, YamlValue.Entry> entries = new LinkedHashMap<>();
    List<YamlValue> merged = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      YamlValue key = value("a key", depth);
      String name = key.text();
      YamlValue value = value("'" + name + "'", depth);
      if (name.equals("<<")) {
        merged.addAll(value.items());
        continue;
      }
      YamlValue.Entry first = entries.putIfAbsent(name, new YamlValue.Entry(key, value));
      if (first != null) {
        throw key.error(
            "the key '"
                + name
                + "' is given twice, first at "
                + first.key().place()
                + "; keep one");
      }
    }
    parser.getEvent();
    for (YamlValue defaults : merged) {
      defaults.entries().forEach(entry -> entries.putIfAbsent(entry.name(), entry));
    }
    return entries;
  }

  private void count(int more, Place place) {
    values += more;
    if (values > MAX_VALUES) {
      throw place.error(
          "past the limit of " + MAX_VALUES + " values in a YAML file; put data in a .npy file");
    }
  }

  private Place placeOf(@Nullable Mark mark) {
    if (hasLines && mark != null && mark.getLine() + 1 != lastPlace.line()) {
      lastPlace = new Place(source, mark.getLine() + 1);
    }
    return lastPlace;
  }

  private InvalidInputException malformed(YAMLException failure) {
    if (failure instanceof MarkedYAMLException marked) {
      Mark start = marked.getContextMark();
      String context =
          start == null || marked.getContext() == null || !hasLines
              ? ""
              : " (" + marked.getContext() + " from line " + (start.getLine() + 1) + ")";
      return placeOf(marked.getProblemMark())
          .error("not valid YAML: " + marked.getProblem() + context);
    }
    String cause = failure.getMessage();
    if (failure instanceof ReaderException special) {
      cause = "it holds the control character 0x" + Integer.toHexString(special.getCodePoint());
    }
    return new InvalidInputException(source + ": not valid YAML: " + cause, failure);
  }
}
