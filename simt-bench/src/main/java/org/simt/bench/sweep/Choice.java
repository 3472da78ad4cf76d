package org.simt.bench.sweep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.simt.bench.io.yaml.YamlValue;

/**
 * A value on one axis of a sweep, or a combination of values on several.
 *
 * @param columns how it shows in the table
 * @param effect what it does to a job
 */
record Choice(Map<String, String> columns, UnaryOperator<Job> effect) {
  /** The axis with nothing to choose. */
  static final List<Choice> NONE = List.of(new Choice(Map.of(), job -> job));

  static final int MAX_POINTS = 100_000;

  static Choice of(String column, Object value, UnaryOperator<Job> effect) {
    return new Choice(Map.of(column, value.toString()), effect);
  }

  /** A choice for each item of a list. */
  static List<Choice> axis(YamlValue values, Function<YamlValue, Choice> reader) {
    return distinct(values, values.someItems().stream().map(reader).toList());
  }

  /** Refuses an axis that has a value twice. */
  static List<Choice> distinct(YamlValue values, List<Choice> axis) {
    Map<Map<String, String>, Choice> seen = new LinkedHashMap<>();
    for (Choice choice : axis) {
      if (seen.put(choice.columns(), choice) != null) {
        throw values.error(choice.columns() + " is listed twice; each item is a point of its own");
      }
    }
    return axis;
  }

  /** Every combination of one choice from each axis. The last axis changes fastest. */
  static List<Choice> product(YamlValue source, List<List<Choice>> axes) {
    List<Choice> combinations = NONE;
    for (List<Choice> axis : axes) {
      if ((long) combinations.size() * axis.size() > MAX_POINTS) {
        throw source.error("the sweep is past the limit of " + MAX_POINTS + " points");
      }
      List<Choice> longer = new ArrayList<>();
      for (Choice first : combinations) {
        axis.forEach(second -> longer.add(first.and(second)));
      }
      combinations = longer;
    }
    return combinations;
  }

  Choice and(Choice next) {
    Map<String, String> both = new LinkedHashMap<>(columns);
    both.putAll(next.columns);
    return new Choice(both, job -> next.effect.apply(effect.apply(job)));
  }
}
