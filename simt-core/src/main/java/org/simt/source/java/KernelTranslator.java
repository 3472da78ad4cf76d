package org.simt.source.java;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;
import org.simt.diagnostic.InvalidInputException;
import org.simt.source.java.ssa.BodyWriter;
import org.simt.source.java.ssa.Kind;
import org.simt.source.java.ssa.Memory;
import org.simt.source.java.ssa.Value;

/** Translates a kernel's parameters and body, and puts the module's text together. */
final class KernelTranslator {
  private static final String HEADER = ".version 7.8\n.target sm_%s\n.address_size 64\n\n";

  private final Translation translation;
  private final Method method;
  private final String name;
  private final List<JavaKernel.Parameter> parameters = new ArrayList<>();
  private final List<String> declarations = new ArrayList<>();

  private KernelTranslator(Translation translation, Method method) {
    this.translation = translation;
    this.method = method;
    this.name = Variables.identifier(method.node().name);
  }

  static JavaKernel translate(ClassFiles classes, Method method, int capability) {
    if ((method.node().access & Opcodes.ACC_NATIVE) != 0) {
      throw new InvalidInputException(method + " is native, so it has no bytecode to compile");
    }
    Site start = new Site(method, method.node().instructions.getFirst(), null);
    Set<Site> arraysInMemory = new HashSet<>();
    while (true) {
      Translation translation = new Translation(classes, start, arraysInMemory, capability);
      translation.moveTo(start);
      try {
        return new KernelTranslator(translation, method).translate();
      } catch (Translation.NeedsMemory e) {
        // Each attempt that ends so has put one more array in memory, so this loop ends too.
      }
    }
  }

  private JavaKernel translate() {
    List<Item> arguments = new ArrayList<>();
    int slot = 0;
    for (Type type : Type.getArgumentTypes(method.node().desc)) {
      arguments.add(parameter(parameterName(slot), type));
      slot += type.getSize();
    }
    if (new MethodTranslator(translation, method, null).call(arguments, new LinkedHashMap<>())
        != null) {
      translation.graph.jump();
    }
    return new JavaKernel(method.node().name, text(), List.copyOf(parameters));
  }

  private String parameterName(int slot) {
    MethodNode node = method.node();
    if (node.parameters != null && node.parameters.get(parameters.size()).name != null) {
      return node.parameters.get(parameters.size()).name;
    }
    String variable = method.variableName(slot, method.flow().entry().instructions.get(0));
    return variable != null ? variable : "arg" + parameters.size();
  }

  private Item parameter(String javaName, Type type) {
    boolean array = type.getSort() == Type.ARRAY;
    if (!Element.underlies(type) || (array && type.getDimensions() > 1)) {
      throw translation.refuse(
          "takes "
              + Method.simpleName(type.getClassName())
              + ' '
              + javaName
              + "; a kernel's parameters are primitives and one-dimensional arrays of them");
    }
    Element element = Element.of(type);
    parameters.add(
        new JavaKernel.Parameter(
            javaName, array ? element.javaType.arrayType() : element.javaType));
    String symbol = name + '_' + Variables.identifier(javaName);
    if (!array) {
      return new Item.Scalar(load(element.kind, element.kind.type(), symbol));
    }
    Value pointer = load(Kind.LONG, "u64", symbol);
    Value address = translation.graph.compute(Kind.LONG, "cvta.to.global.u64", pointer);
    Value length = load(Kind.INT, "u32", symbol + "$length");
    return new Array(javaName, element, Array.Storage.in(Memory.GLOBAL), address, List.of(length));
  }

  private Value load(Kind kind, String type, String symbol) {
    declarations.add("\n  .param ." + type + ' ' + symbol);
    return translation.graph.compute(kind, "ld.param." + type + " #0, [" + symbol + ']');
  }

  private String text() {
    BodyWriter writer = new BodyWriter(translation.graph);
    String body = writer.write();
    long sharedBytes = translation.variables.sharedBytes(body);
    if (sharedBytes > Allocations.SHARED_LIMIT_BYTES) {
      translation.moveTo(new Site(method, method.flow().entry().instructions.get(0), null));
      throw translation.refuse(
          "has shared arrays of %s bytes in all, and the limit is %s (48 KB); use dynamic shared memory for more"
              .formatted(sharedBytes, Allocations.SHARED_LIMIT_BYTES));
    }
    StringBuilder text =
        new StringBuilder(HEADER.formatted(translation.target))
            .append(translation.variables.outside(body));
    text.append(".visible .entry " + name + '(' + String.join(",", declarations) + ")\n{\n");
    text.append(translation.variables.inside(body)).append(body).append("}\n");
    for (int i = 0; i < writer.files().size(); i++) {
      text.append(".file " + (i + 1) + ' ' + quoted(writer.files().get(i)) + '\n');
    }
    return text.toString();
  }

  /** ptxas takes only ASCII, even in a string. */
  private static String quoted(String file) {
    StringBuilder text = new StringBuilder("\"");
    for (byte b : file.getBytes(StandardCharsets.UTF_8)) {
      if (b >= ' ' && b != '"' && b != '\\') {
        text.append((char) b);
      } else {
        text.append('\\').append((b >> 6) & 3).append((b >> 3) & 7).append(b & 7);
      }
    }
    return text.append('"').toString();
  }
}
