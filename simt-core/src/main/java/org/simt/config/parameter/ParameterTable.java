package org.simt.config.parameter;

import java.util.ArrayList;
import java.util.List;

/** Collects the parameters of one part of the GPU, in the order in which they are declared. */
final class ParameterTable {
  private final List<Parameter<?>> parameters = new ArrayList<>();

  Parameter<Integer> integer(String key, String unit, int min, int max, String meaning) {
    return add(key, unit, new Domain.Ints(min, max, false), meaning);
  }

  Parameter<Integer> powerOfTwo(String key, String unit, int min, int max, String meaning) {
    return add(key, unit, new Domain.Ints(min, max, true), meaning);
  }

  Parameter<Long> large(String key, String unit, long min, long max, String meaning) {
    return add(key, unit, new Domain.Longs(min, max), meaning);
  }

  Parameter<List<Integer>> steps(String key, String unit, int min, int max, String meaning) {
    return add(key, unit, new Domain.Steps(min, max, true), meaning);
  }

  Parameter<List<Integer>> list(String key, String unit, int min, int max, String meaning) {
    return add(key, unit, new Domain.Steps(min, max, false), meaning);
  }

  Parameter<Double> real(String key, String unit, double min, double max, String meaning) {
    return add(key, unit, new Domain.Reals(min, max), meaning);
  }

  Parameter<Boolean> flag(String key, String meaning) {
    return add(key, "", new Domain.Flags(), meaning);
  }

  Parameter<String> policy(String key, String meaning) {
    return add(key, "", new Domain.Policies(), meaning);
  }

  List<Parameter<?>> parameters() {
    return List.copyOf(parameters);
  }

  private <T> Parameter<T> add(String key, String unit, Domain<T> domain, String meaning) {
    Parameter<T> parameter = new Parameter<>(key, unit, domain, meaning);
    parameters.add(parameter);
    return parameter;
  }
}
