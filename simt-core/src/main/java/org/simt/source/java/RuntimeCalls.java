package org.simt.source.java;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.simt.diagnostic.SourceLocation;
import org.simt.source.java.ssa.Kind;
import org.simt.source.java.ssa.Value;

/** Calls the functions that CUDA's device runtime provides. */
final class RuntimeCalls {
  private final Translation translation;

  RuntimeCalls(Translation translation) {
    this.translation = translation;
  }

  /** Both are generic addresses. */
  void print(Value format, Value arguments) {
    call("vprintf", true, format, arguments);
  }

  /** Stands for the {@code new} of an error that is next. Only a constant message is kept. */
  void failAssertion() {
    Site site = translation.site();
    AbstractInsnNode duplicate = FlowGraph.firstFrom(site.instruction().getNext());
    AbstractInsnNode detail = duplicate == null ? null : FlowGraph.firstFrom(duplicate.getNext());
    String message =
        detail instanceof LdcInsnNode load && load.cst instanceof String text ? text : "assert";
    SourceLocation line = translation.graph.line();
    Method method = site.inUsersCode().method();
    Variables variables = translation.variables;
    call(
        "__assertfail",
        false,
        variables.string(message),
        variables.string(method.sourceFile()),
        translation.graph.constant(line == null ? 0 : line.line()),
        variables.string(method.toString()),
        translation.graph.constant(Kind.LONG, 1));
    translation.graph.note("trap");
  }

  private void call(String function, boolean returnsInt, Value... inputs) {
    List<String> parameters = new ArrayList<>();
    List<String> names = new ArrayList<>();
    StringBuilder text = new StringBuilder("{\n");
    for (int i = 0; i < inputs.length; i++) {
      String type = ".b" + inputs[i].kind().bits();
      String name = "param" + i;
      names.add(name);
      parameters.add(".param " + type + ' ' + name);
      text.append("    " + parameters.get(i) + ";\n");
      text.append("    st.param" + type + " [" + name + "], #" + (i + 1) + ";\n");
    }
    text.append(returnsInt ? "    .param .b32 result;\n    call (result), " : "    call ");
    text.append(function + ", (" + String.join(", ", names) + ");\n  }");
    String result = returnsInt ? "(.param .b32 result) " : "";
    translation.variables.external(
        ".func " + result + function + '(' + String.join(", ", parameters) + ')');
    translation.graph.effect(Kind.VOID, text.toString(), inputs);
  }
}
