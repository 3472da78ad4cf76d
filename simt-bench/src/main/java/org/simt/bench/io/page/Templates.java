package org.simt.bench.io.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Mustache templates, styles and scripts that lie beside this class. */
public final class Templates {
  private Templates() {}

  /**
   * Fills a template from maps, lists, text and numbers. {@code {{name}}} escapes its value, a
   * missing name is an error, and an empty text skips its section.
   */
  public static String render(String template, Map<String, ?> model) {
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .withLoader(partial -> new StringReader(resource(partial)))
        .compile(resource(template))
        .execute(model);
  }

  /** The text of a resource beside this class. */
  static String resource(String name) {
    return text(Templates.class.getResourceAsStream(name), name);
  }

  static String text(@Nullable InputStream resource, String name) {
    try (InputStream in = requireNonNull(resource, name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
