package org.simt.config;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.simt.config.parameter.Domain;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.spelling.Spelling;

/** A policy as users name it: {@code gto}, or {@code swl:warps=4}. */
record PolicySpec(String name, Map<String, Double> values) {
  private static final Domain<Double> NUMBERS =
      new Domain.Reals(-Double.MAX_VALUE, Double.MAX_VALUE);

  static PolicySpec parse(String text) {
    String[] nameAndRest = text.split(":", 2);
    Map<String, Double> values = new LinkedHashMap<>();
    if (nameAndRest.length == 2) {
      for (String setting : nameAndRest[1].replace(':', ',').split(",", -1)) {
        String[] keyAndValue = setting.split("=", 2);
        String value = keyAndValue.length == 2 ? keyAndValue[1].strip() : "";
        values.put(
            keyAndValue[0].strip(),
            NUMBERS
                .parse(value)
                .orElseThrow(
                    () ->
                        new InvalidInputException(
                            "'%s' in the policy '%s' is not KEY=NUMBER".formatted(setting, text))));
      }
    }
    return new PolicySpec(nameAndRest[0].strip(), values);
  }

  /** Returns which of {@code names} this is, in any case. */
  int indexIn(List<String> names, String kind) {
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).equalsIgnoreCase(name)) {
        return i;
      }
    }
    throw new InvalidInputException(
        "unknown %s '%s' (there are %s)%s"
            .formatted(kind, name, String.join(", ", names), Spelling.suggest(name, names)));
  }

  /** Returns this policy under its own name, with a value for each of its parameters. */
  PolicySpec over(String ownName, Map<String, Double> defaults) {
    Map<String, Double> all = new LinkedHashMap<>(defaults);
    values.forEach((key, value) -> all.put(declared(key, defaults), value));
    return new PolicySpec(ownName, all);
  }

  private String declared(String key, Map<String, Double> defaults) {
    for (String declared : defaults.keySet()) {
      if (declared.equalsIgnoreCase(key)) {
        return declared;
      }
    }
    throw new InvalidInputException(
        "%s has no parameter '%s' (it takes %s)%s"
            .formatted(
                name,
                key,
                defaults.isEmpty() ? "none" : String.join(", ", defaults.keySet()),
                Spelling.suggest(key, defaults.keySet())));
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",", name + ":", "").setEmptyValue(name);
    values.forEach((key, value) -> text.add(key + "=" + NUMBERS.format(value)));
    return text.toString();
  }
}
