package org.simt.bench.workload.spec;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.bench.workload.data.ElementType;
import org.simt.diagnostic.InvalidInputException;

/** What a launch passes for one kernel parameter. */
public sealed interface Argument {
  /** The address of a buffer. */
  record Address(String buffer) implements Argument, Field {}

  /** One of the workload's {@linkplain ViewSpec views}. */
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
    List<String> names = names(views, ViewSpec.class);
    if (buffers.contains(text)) {
      return new Address(text);
    }
    if (names.contains(text)) {
      return new View(text);
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return new Literal(value.flag() ? BigInteger.ONE : BigInteger.ZERO);
    }
    if (value.isNumber() || (!text.isEmpty() && "+-.0123456789".indexOf(text.charAt(0)) >= 0)) {
      return new Literal(value.number());
    }
    throw unknown(value, buffers, names);
  }

  private static Field field(YamlValue field, Collection<String> buffers, List<ViewSpec> views) {
    if (!field.isMapping() || field.entries().size() != 1) {
      throw field.error("a struct's field is one type and its value, such as {s32: 4} or {ptr: x}");
    }
    YamlValue.Entry entry = field.entries().iterator().next();
    List<String> kinds = new ArrayList<>(ElementType.names());
    kinds.addAll(List.of("ptr", "tensorMap"));
    String kind = entry.key().oneOf("type", kinds);
    YamlValue value = entry.value();
    List<String> maps = names(views, TensorMapSpec.class);
    if (kind.equals("tensorMap")) {
      if (!maps.contains(value.text())) {
        throw value.unknown("tensor map", maps);
      }
      return new View(value.text());
    }
    if (kind.equals("ptr") && buffers.contains(value.text())) {
      return new Address(value.text());
    }
    if (kind.equals("ptr") && maps.contains(value.text())) {
      throw value.error(
          "a struct holds a tensor map itself; write {tensorMap: " + value.text() + "}");
    }
    List<String> handles = names(views, ViewSpec.OfTexels.class);
    if (kind.equals("ptr") && handles.contains(value.text())) {
      return new View(value.text());
    }
    if (kind.equals("ptr") && !value.isNumber()) {
      throw unknown(value, buffers, handles);
    }
    ElementType type = kind.equals("ptr") ? ElementType.U64 : ElementType.named(kind);
    return new Bits(type, BufferReader.bits(type, value));
  }

  private static List<String> names(List<ViewSpec> views, Class<? extends ViewSpec> kind) {
    return views.stream().filter(kind::isInstance).map(ViewSpec::name).toList();
  }

  private static InvalidInputException unknown(
      YamlValue value, Collection<String> buffers, List<String> views) {
    List<String> names = new ArrayList<>(buffers);
    names.addAll(views);
    return value.unknown(views.isEmpty() ? "buffer" : "name", names);
  }
}
