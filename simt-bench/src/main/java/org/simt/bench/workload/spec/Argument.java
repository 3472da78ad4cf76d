package org.simt.bench.workload.spec;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.bench.workload.data.ElementType;

/** What a launch passes for one kernel parameter. */
public sealed interface Argument {
  /** The address of a buffer. */
  record Address(String buffer) implements Argument, Field {}

  /** One of the workload's {@linkplain ViewSpec views}. In a struct, the handle of one. */
  record View(String name) implements Argument, Field {}

  /** A number that takes the parameter's type. It is a {@link Double} if written with a point. */
  record Literal(Number value) implements Argument {}

  /** A struct passed by value. */
  record Fields(List<Field> fields) implements Argument {}

  /** One field of a struct. */
  sealed interface Field {}

  /** A field that holds a number, already rounded to its type. */
  record Bits(ElementType type, long bits) implements Field {}

  /** Reads an argument that may name any of {@code buffers} and {@code views}. */
  static Argument read(YamlValue value, Collection<String> buffers, List<ViewSpec> views) {
    if (value.isList() || value.isMapping()) {
      return new Fields(value.items().stream().map(field -> field(field, buffers, views)).toList());
    }
    if (value.isEmpty()) {
      throw value.expected("a buffer, a number or a struct (0 is the null pointer)");
    }
    String text = value.text();
    if (buffers.contains(text)) {
      return new Address(text);
    }
    if (views.stream().anyMatch(view -> view.name().equals(text))) {
      return new View(text);
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return new Literal(value.flag() ? BigInteger.ONE : BigInteger.ZERO);
    }
    if (value.isNumber() || (!text.isEmpty() && "+-.0123456789".indexOf(text.charAt(0)) >= 0)) {
      return new Literal(value.number());
    }
    List<String> names = new ArrayList<>(buffers);
    views.forEach(view -> names.add(view.name()));
    throw value.unknown(views.isEmpty() ? "buffer" : "name", names);
  }

  private static Field field(YamlValue field, Collection<String> buffers, List<ViewSpec> views) {
    if (!field.isMapping() || field.entries().size() != 1) {
      throw field.error("a struct's field is one type and its value, such as {s32: 4} or {ptr: x}");
    }
    YamlValue.Entry entry = field.entries().iterator().next();
    List<String> kinds = new ArrayList<>(ElementType.names());
    kinds.add("ptr");
    String kind = entry.key().oneOf("type", kinds);
    YamlValue value = entry.value();
    if (kind.equals("ptr") && buffers.contains(value.text())) {
      return new Address(value.text());
    }
    if (kind.equals("ptr")
        && views.stream()
            .anyMatch(
                view -> view instanceof ViewSpec.OfTexels && view.name().equals(value.text()))) {
      return new View(value.text());
    }
    if (kind.equals("ptr") && !value.isNumber()) {
      throw value.unknown("buffer", buffers);
    }
    ElementType type = kind.equals("ptr") ? ElementType.U64 : ElementType.named(kind);
    return new Bits(type, BufferReader.bits(type, value));
  }
}
