package org.simt.bench.io.page;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.simt.bench.io.text.Json;

/**
 * A page that works offline: one file with its styles, scripts, data and the chart library.
 *
 * @param template what goes inside {@code page.html}
 * @param styles the resources that follow {@code page.css}
 * @param scripts the resources that follow {@code page.js}
 */
public record Page(String template, List<String> styles, List<String> scripts) {
  private static final String CHART_LIBRARY =
      "META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

  /**
   * The whole page.
   *
   * @param model what the page's template is filled from
   * @param data what its script finds in the constant {@code data}
   */
  public String render(String title, Map<String, ?> model, Json data) {
    Map<String, Object> frame = new HashMap<>();
    frame.put("title", title);
    frame.put("style", joined("page.css", styles));
    frame.put("body", Templates.render(template, model));
    // JSON has a "<" only inside a string, where the escape keeps "</script>" from ending the data.
    frame.put("data", data.compact().replace("<", "\\u003c"));
    frame.put(
        "chartLibrary",
        Templates.text(
            Page.class.getClassLoader().getResourceAsStream(CHART_LIBRARY), CHART_LIBRARY));
    frame.put("script", joined("page.js", scripts));
    return Templates.render("page.html", frame);
  }

  private static String joined(String first, List<String> others) {
    return Stream.concat(Stream.of(first), others.stream())
        .map(Templates::resource)
        .collect(Collectors.joining("\n"));
  }
}
