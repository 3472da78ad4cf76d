package org.simt.source.java;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.spelling.Spelling;

/** Finds methods in the class files that their classes were loaded from. */
final class ClassFiles {
  private final Map<Class<?>, ClassNode> classes = new HashMap<>();
  private final Map<MethodNode, Method> methods = new HashMap<>();

  /** The method that a user names as a kernel. */
  Method kernel(Class<?> owner, String name) {
    List<MethodNode> declared =
        read(owner).methods.stream()
            .filter(
                each -> (each.access & Opcodes.ACC_SYNTHETIC) == 0 && !each.name.startsWith("<"))
            .toList();
    String wanted = name.replace(" ", "");
    List<MethodNode> named =
        declared.stream()
            .filter(
                each -> each.name.equals(wanted) || signature(each).replace(" ", "").equals(wanted))
            .toList();
    List<MethodNode> fitting = named.stream().filter(ClassFiles::canBeKernel).toList();
    if (fitting.size() == 1) {
      return method(owner, fitting.get(0));
    }
    String subject = owner.getName() + '.' + name;
    if (named.isEmpty()) {
      List<String> names =
          declared.stream().map(each -> name.contains("(") ? signature(each) : each.name).toList();
      throw new InvalidInputException(
          "there is no method " + subject + Spelling.suggest(name, names));
    }
    if (fitting.isEmpty()) {
      throw new InvalidInputException(
          subject + " cannot be a kernel: make it static void, and write its results to an array");
    }
    throw new InvalidInputException(
        subject
            + " is overloaded; name one of "
            + String.join(" and ", fitting.stream().map(ClassFiles::signature).toList()));
  }

  /** The method that {@code owner} declares or inherits, or null. */
  @Nullable Method find(Class<?> owner, String name, String descriptor) {
    for (MethodNode node : read(owner).methods) {
      if (node.name.equals(name) && node.desc.equals(descriptor)) {
        return method(owner, node);
      }
    }
    Class<?> parent = owner.getSuperclass();
    return parent == null || parent == Object.class ? null : find(parent, name, descriptor);
  }

  /** The class that code in {@code user} means by an internal name, without initialising it. */
  static Class<?> resolve(String internalName, Class<?> user) {
    try {
      return Class.forName(internalName.replace('/', '.'), false, user.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new InvalidInputException(
          user.getName() + " uses " + e.getMessage() + ", which is not on the class path", e);
    }
  }

  private static boolean canBeKernel(MethodNode node) {
    return (node.access & Opcodes.ACC_STATIC) != 0 && node.desc.endsWith(")V");
  }

  private static String signature(MethodNode node) {
    return Method.signature(node.name, node.desc);
  }

  private Method method(Class<?> owner, MethodNode node) {
    String sourceFile = read(owner).sourceFile;
    return methods.computeIfAbsent(
        node, key -> new Method(owner, sourceFile == null ? owner.getName() : sourceFile, node));
  }

  private ClassNode read(Class<?> type) {
    return classes.computeIfAbsent(type, ClassFiles::parse);
  }

  private static ClassNode parse(Class<?> type) {
    try (InputStream in = type.getResourceAsStream(Method.simpleName(type.getName()) + ".class")) {
      if (in == null) {
        throw new InvalidInputException(
            "the class loader of "
                + type.getName()
                + " has no class file for it; compile it with javac");
      }
      ClassNode node = new ClassNode();
      new ClassReader(in).accept(node, ClassReader.SKIP_FRAMES);
      return node;
    } catch (IOException | IllegalArgumentException e) {
      throw new InvalidInputException(
          "cannot read the class file of "
              + type.getName()
              + ": "
              + e.getMessage()
              + "; compile it with --release 25 or lower",
          e);
    }
  }
}
