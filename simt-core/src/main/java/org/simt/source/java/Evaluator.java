package org.simt.source.java;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Interpreter;
import org.simt.diagnostic.InvalidInputException;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Kind;
import org.simt.source.java.ssa.Value;

/** Gives the result of each instruction that neither branches nor calls. ASM moves the stack. */
final class Evaluator extends Interpreter<Item> {
  /** The descriptors of the operands of {@code newarray}, from {@code T_BOOLEAN} on. */
  private static final String NEW_ARRAY_TYPES = "ZCFDBSIJ";

  private final Translation translation;
  private final Graph graph;
  private final State state;
  private final Arithmetic arithmetic;
  private final ArrayAccess access;

  Evaluator(Translation translation, State state) {
    super(Opcodes.ASM9);
    this.translation = translation;
    this.graph = translation.graph;
    this.state = state;
    this.arithmetic = new Arithmetic(translation, state);
    this.access = new ArrayAccess(translation, state);
  }

  @Override
  public Item newValue(@Nullable Type type) {
    return Item.Nothing.NOTHING;
  }

  @Override
  public Item newOperation(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof FieldInsnNode field) {
      return new StaticFields(translation).read(field);
    } else if (instruction instanceof LdcInsnNode load) {
      return new StaticFields(translation).constant(load.cst);
    } else if (instruction instanceof IntInsnNode push) {
      return new Item.Scalar(graph.constant(push.operand));
    } else if (opcode < Opcodes.ICONST_M1 || opcode > Opcodes.DCONST_1) {
      throw unsupported(instruction);
    } else if (opcode >= Opcodes.DCONST_0) {
      return new Item.Scalar(graph.real(Kind.DOUBLE, opcode - Opcodes.DCONST_0));
    } else if (opcode >= Opcodes.FCONST_0) {
      return new Item.Scalar(graph.real(Kind.FLOAT, opcode - Opcodes.FCONST_0));
    } else if (opcode >= Opcodes.LCONST_0) {
      return new Item.Scalar(graph.constant(Kind.LONG, opcode - Opcodes.LCONST_0));
    }
    return new Item.Scalar(graph.constant(opcode - Opcodes.ICONST_0));
  }

  /** An array takes the name of the variable that it is read from. */
  @Override
  public Item copyOperation(AbstractInsnNode instruction, Item item) {
    if (instruction.getOpcode() == Opcodes.ALOAD && item instanceof Array array) {
      int slot = ((VarInsnNode) instruction).var;
      Method method = translation.site().method();
      String name = method.isBuiltIn() ? null : method.variableName(slot, instruction);
      return name == null ? array : array.named(name);
    }
    return item;
  }

  @Override
  public Item unaryOperation(AbstractInsnNode instruction, Item item) {
    int opcode = instruction.getOpcode();
    if (opcode == Opcodes.ARRAYLENGTH) {
      return new Item.Scalar(translation.array(item).lengths().get(0));
    } else if (opcode == Opcodes.NEWARRAY) {
      int type = ((IntInsnNode) instruction).operand - Opcodes.T_BOOLEAN;
      return allocate(Type.getType(NEW_ARRAY_TYPES.substring(type, type + 1)), List.of(item));
    } else if (opcode == Opcodes.ANEWARRAY) {
      return varargs((TypeInsnNode) instruction, translation.scalar(item));
    } else if (instruction instanceof IincInsnNode increment) {
      Value step = graph.constant(increment.incr);
      return new Item.Scalar(translation.integers.add(translation.scalar(item), step));
    } else if (opcode > Opcodes.I2S) {
      throw unsupported(instruction);
    }
    return new Item.Scalar(arithmetic.unary(opcode, translation.scalar(item)));
  }

  @Override
  public Item binaryOperation(AbstractInsnNode instruction, Item first, Item second) {
    int opcode = instruction.getOpcode();
    if (opcode <= Opcodes.SALOAD) {
      return access.load(translation.array(first), translation.scalar(second));
    } else if (opcode > Opcodes.DCMPG) {
      throw unsupported(instruction);
    }
    Value a = translation.scalar(first);
    Value b = translation.scalar(second);
    if (opcode >= Opcodes.LCMP) {
      return new Item.Comparison(a, b, opcode == Opcodes.FCMPL || opcode == Opcodes.DCMPL ? -1 : 1);
    }
    return new Item.Scalar(arithmetic.binary(opcode, a, b));
  }

  @Override
  public Item ternaryOperation(AbstractInsnNode instruction, Item target, Item index, Item item) {
    Value position = translation.scalar(index);
    if (target instanceof Item.Varargs varargs
        && position.isConstant()
        && Long.compareUnsigned(position.bits(), varargs.arguments().size()) < 0) {
      varargs.arguments().set((int) position.bits(), item);
    } else if (instruction.getOpcode() == Opcodes.AASTORE) {
      throw translation.refuse("replaces a row of an array; set the row's elements instead");
    } else {
      access.store(translation.array(target), position, translation.scalar(item));
    }
    return Item.Nothing.NOTHING;
  }

  @Override
  public Item naryOperation(AbstractInsnNode instruction, List<? extends Item> items) {
    if (instruction instanceof MultiANewArrayInsnNode allocation) {
      Type type = Type.getType(allocation.desc);
      if (Element.underlies(type) && type.getDimensions() == allocation.dims) {
        return allocate(type, items);
      }
    }
    throw unsupported(instruction);
  }

  @Override
  public void returnOperation(AbstractInsnNode instruction, Item item, Item expected) {
    throw new IllegalStateException("a return ends its block, and is not evaluated");
  }

  @Override
  public Item merge(Item first, Item second) {
    throw new IllegalStateException("states are merged by Joins");
  }

  private Item allocate(Type type, List<? extends Item> lengths) {
    return new Allocations(translation).local(Element.of(type), lengths, state);
  }

  private Item varargs(TypeInsnNode allocation, Value length) {
    if (!allocation.desc.equals("java/lang/Object")
        || !length.isConstant()
        || Long.compareUnsigned(length.bits(), Printf.MOST_ARGUMENTS) > 0) {
      throw unsupported(allocation);
    }
    return new Item.Varargs(
        new ArrayList<>(Collections.nCopies((int) length.bits(), Item.Nothing.NOTHING)));
  }

  private InvalidInputException unsupported(AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode field) {
      return translation.refuse(
          "writes or reads the field " + field.name + "; pass an array to the kernel instead");
    }
    if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      return translation.unsupported(
          dynamic.name.startsWith("makeConcat") ? "string concatenation" : "a lambda or a pattern");
    }
    String type = instruction instanceof TypeInsnNode typed ? Method.simpleName(typed.desc) : "";
    return switch (instruction.getOpcode()) {
      case Opcodes.ACONST_NULL -> translation.unsupported("null");
      case Opcodes.NEW -> translation.unsupported("new " + type);
      case Opcodes.ATHROW -> translation.unsupported("throw");
      case Opcodes.INSTANCEOF -> translation.unsupported("instanceof");
      case Opcodes.CHECKCAST -> translation.unsupported("a cast to " + type);
      case Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY ->
          translation.unsupported("an array of objects, or of rows that are made one by one");
      default -> translation.unsupported("an object");
    };
  }
}
