package org.simt.source.java;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.Frame;
import org.simt.source.java.library.BeforeAmpere;
import org.simt.source.java.library.Bits;
import org.simt.source.java.library.Exponentials;
import org.simt.source.java.library.Floats;
import org.simt.source.java.library.Instructions;
import org.simt.source.java.library.IntegerMath;
import org.simt.source.java.library.Rounding;
import org.simt.source.java.library.Trigonometry;
import org.simt.source.java.ssa.Condition;
import org.simt.source.java.ssa.Conditions;
import org.simt.source.java.ssa.Kind;
import org.simt.source.java.ssa.Memory;
import org.simt.source.java.ssa.Value;

/** Translates a call: to one instruction where the method is one, and else to the method's body. */
final class Calls {
  private static final int DEEPEST_CALL = 64;

  /** The JDK's classes whose static methods of primitives a kernel can call. */
  private static final Set<String> NUMERIC_CLASSES =
      Set.of(
          "java/lang/Math",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Float",
          "java/lang/Double",
          "java/lang/Boolean",
          "java/lang/Byte",
          "java/lang/Short");

  private static final Predicate<String> OF_PRIMITIVES =
      Pattern.compile("\\([ZBCSIJFD]+\\)[ZBCSIJFD]").asMatchPredicate();

  private static final List<Class<?>> LIBRARY =
      List.of(
          Instructions.class,
          Floats.class,
          IntegerMath.class,
          Bits.class,
          Rounding.class,
          Exponentials.class,
          Trigonometry.class);

  private final Translation translation;
  private final Conditions conditions;
  private final State state;

  Calls(Translation translation, State state) {
    this.translation = translation;
    this.conditions = translation.conditions;
    this.state = state;
  }

  /** Replaces the arguments on the stack by the result, and says whether the call can return. */
  boolean translate(MethodInsnNode call) {
    if (call.getOpcode() != Opcodes.INVOKESTATIC) {
      throw translation.unsupported("the instance method " + describe(call));
    }
    Frame<Item> frame = state.frame();
    Item[] arguments = new Item[Type.getArgumentCount(call.desc)];
    for (int i = arguments.length - 1; i >= 0; i--) {
      arguments[i] = frame.pop();
    }
    Item result =
        isBoxing(call) ? box(call, arguments[0]) : call(resolve(call), List.of(arguments));
    if (result != null && !call.desc.endsWith(")V")) {
      frame.push(result);
    }
    return result != null;
  }

  /** Calls a function of the library. */
  Value builtIn(Class<?> owner, String name, String descriptor, Value... inputs) {
    Method method = Objects.requireNonNull(translation.classes.find(owner, name, descriptor));
    List<Item> arguments = Arrays.stream(inputs).<Item>map(Item.Scalar::new).toList();
    return translation.scalar(Objects.requireNonNull(call(method, arguments)));
  }

  private static boolean isBoxing(MethodInsnNode call) {
    return call.name.equals("valueOf")
        && call.owner.startsWith("java/lang/")
        && !call.owner.equals("java/lang/String")
        && call.desc.indexOf(')') == 2;
  }

  private Item box(MethodInsnNode call, Item primitive) {
    return new Item.Boxed(
        translation.scalar(primitive), Element.of(Type.getArgumentTypes(call.desc)[0]));
  }

  private Method resolve(MethodInsnNode call) {
    Method method = null;
    boolean numeric = NUMERIC_CLASSES.contains(call.owner) && OF_PRIMITIVES.test(call.desc);
    if (numeric) {
      method = standIn(call);
    }
    if (method == null && (numeric || !call.owner.startsWith("java/"))) {
      Class<?> owner = ClassFiles.resolve(call.owner, translation.site().method().owner());
      method = translation.classes.find(owner, call.name, call.desc);
    }
    if (method == null
        || (method.node().instructions.size() == 0 && method.instruction() == null)) {
      throw translation.refuse(
          "calls "
              + describe(call)
              + ", which a kernel cannot; write a static method that does its work");
    }
    return method;
  }

  /** The library's version of a method of the JDK; without one, the JDK's own is compiled. */
  private @Nullable Method standIn(MethodInsnNode call) {
    Method older =
        translation.target < Translation.FULL_TARGET
            ? translation.classes.find(BeforeAmpere.class, call.name, call.desc)
            : null;
    if (older != null) {
      return older;
    }
    for (Class<?> part : LIBRARY) {
      Method found = translation.classes.find(part, call.name, call.desc);
      if (found != null && (found.node().access & Opcodes.ACC_PUBLIC) != 0) {
        return found;
      }
    }
    return null;
  }

  private static String describe(MethodInsnNode call) {
    return Method.simpleName(call.owner) + '.' + Method.signature(call.name, call.desc);
  }

  /** Returns the result, or null if the method never returns. */
  private @Nullable Item call(Method method, List<Item> arguments) {
    if (!method.isBuiltIn()) {
      return inline(method, arguments);
    }
    String name = method.node().name;
    Type result = Type.getReturnType(method.node().desc);
    String template = method.instruction();
    if (template != null) {
      return instruction(method, template, arguments);
    } else if (name.equals("select") && result.getSort() != Type.ARRAY) {
      Condition condition = conditions.isTrue(translation.scalar(arguments.get(0)));
      Value ifTrue = translation.scalar(arguments.get(1));
      return new Item.Scalar(
          conditions.select(condition, ifTrue, translation.scalar(arguments.get(2))));
    } else if (name.startsWith("shared")) {
      return new Allocations(translation).shared(Element.of(result), arguments);
    } else if (name.startsWith("dynamicShared")) {
      return new Allocations(translation).dynamicShared(Element.of(result));
    } else if (name.equals("printf")) {
      new Printf(translation).print(arguments.get(0), arguments.get(1));
      return Item.Nothing.NOTHING;
    }
    return inline(method, arguments);
  }

  private @Nullable Item inline(Method method, List<Item> arguments) {
    Site site = translation.site();
    if (site.isWithin(method)) {
      throw translation.refuse("calls " + method + " recursively; write the recursion as a loop");
    }
    if (site.depth() >= DEEPEST_CALL) {
      throw translation.refuse("nests calls deeper than the limit of " + DEEPEST_CALL);
    }
    State returned = new MethodTranslator(translation, method, site).call(arguments, state.cells());
    translation.moveTo(site);
    if (returned == null) {
      return null;
    }
    state.cells().clear();
    state.cells().putAll(returned.cells());
    return method.node().desc.endsWith(")V") ? Item.Nothing.NOTHING : returned.frame().pop();
  }

  /** Fills in a template as {@link org.simt.source.java.library.Ptx} describes. */
  private Item instruction(Method method, String template, List<Item> arguments) {
    Type[] types = Type.getArgumentTypes(method.node().desc);
    List<Value> inputs = new ArrayList<>();
    String text = template;
    if (!arguments.isEmpty() && types[0].getSort() == Type.ARRAY) {
      Array array = translation.array(arguments.get(0));
      Memory memory = array.storage().memory();
      if (memory == Memory.LOCAL) {
        throw translation.refuse(
            "calls "
                + method
                + " on a local array, which no other thread can see; index it directly");
      }
      ArrayAccess.Place place =
          new ArrayAccess(translation, state)
              .writablePlace(array, translation.scalar(arguments.get(1)));
      text = text.replace(".space", memory.modifier()).replace("[#1]", place.operand());
      inputs.add(place.base());
    }
    for (int i = inputs.isEmpty() ? 0 : 2; i < types.length; i++) {
      Value input = translation.scalar(arguments.get(i));
      boolean truth = types[i].getSort() == Type.BOOLEAN;
      inputs.add(truth ? conditions.toPredicate(conditions.isTrue(input)) : input);
    }
    Kind kind = kindOf(Type.getReturnType(method.node().desc));
    Value[] operands = inputs.toArray(new Value[0]);
    Value value =
        method.isOrdered()
            ? translation.graph.effect(kind, text, operands)
            : translation.graph.compute(kind, text, operands);
    return new Item.Scalar(
        kind == Kind.PREDICATE ? conditions.toBoolean(new Condition(value, false)) : value);
  }

  private static Kind kindOf(Type type) {
    return switch (type.getSort()) {
      case Type.VOID -> Kind.VOID;
      case Type.BOOLEAN -> Kind.PREDICATE;
      default -> Element.of(type).kind;
    };
  }
}
