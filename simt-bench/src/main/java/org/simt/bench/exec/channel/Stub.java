package org.simt.bench.exec.channel;

import java.util.ArrayList;
import java.util.List;

/**
 * A C function that passes its arguments on.
 *
 * @param parameterWords the size of each parameter, which is 1 but for a struct passed by value
 * @param deferred whether it returns its first argument at once, and is sent with the next call
 */
public record Stub(Library library, String name, List<Integer> parameterWords, boolean deferred) {
  /** Appends its definition. */
  void write(int number, StringBuilder c) {
    List<String> parameters = new ArrayList<>();
    StringBuilder values = new StringBuilder().append(number);
    for (int words : parameterWords) {
      values.append(", a").append(parameters.size());
      parameters.add((words == 1 ? "word" : "word" + words) + " a" + parameters.size());
    }
    c.append("word ").append(name).append('(');
    c.append(parameters.isEmpty() ? "void" : String.join(", ", parameters));
    c.append(") { struct { word number; ");
    for (String parameter : parameters) {
      c.append(parameter).append("; ");
    }
    c.append("} m = {").append(values).append("}; ");
    c.append(deferred ? "simt_defer(&m, sizeof m); return a0;" : "return simt_call(&m, sizeof m);");
    c.append(" }\n");
  }
}
