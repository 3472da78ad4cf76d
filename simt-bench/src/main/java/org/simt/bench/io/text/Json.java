package org.simt.bench.io.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object under construction, with its keys in order. It is written by Jackson's generator
 * alone, since data binding would add a quarter of a second to every run.
 */
public final class Json {
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  /** Starts the top-level object of a result, which states its format. */
  public static Json result() {
    return new Json().put("formatVersion", 1);
  }

  /** Adds a number, boolean, {@code Json}, map or collection; anything else becomes its text. */
  public Json put(String key, @Nullable Object value) {
    fields.put(key, value);
    return this;
  }

  /** The text with no white space, all ASCII. */
  public String compact() {
    return text(null);
  }

  /** The indented text, all ASCII, ending in a line break. */
  @Override
  public String toString() {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    DefaultPrettyPrinter layout = new DefaultPrettyPrinter(separators);
    return text(layout.withObjectIndenter(indenter).withArrayIndenter(indenter)) + "\n";
  }

  private String text(@Nullable DefaultPrettyPrinter layout) {
    StringWriter text = new StringWriter();
    JsonFactory factory = JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    try (JsonGenerator out = factory.createGenerator(text)) {
      write(out.setPrettyPrinter(layout), this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof Json object) {
      write(out, object.fields);
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        out.writeFieldName(String.valueOf(field.getKey()));
        write(out, field.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(out, item);
      }
      out.writeEndArray();
    } else if (value instanceof Number number) {
      out.writeNumber(Double.isFinite(number.doubleValue()) ? Numbers.exact(number) : null);
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else {
      out.writeString(value == null ? null : value.toString());
    }
  }
}
