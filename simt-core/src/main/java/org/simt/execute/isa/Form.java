package org.simt.execute.isa;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Space;

/**
 * An opcode with its modifiers, such as {@code ld.global.v2.f32}, and what they say: its types,
 * space, vector length, shape and effect. They are read here, once. Whether they go together is for
 * the {@link Decoder} to say.
 */
public final class Form {
  private final Opcode opcode;
  private final List<String> modifiers;
  private final List<PtxType> types = new ArrayList<>(2);
  private final @Nullable SpaceName spaceName;
  private final @Nullable Shape shape;
  private final Effect effect;

  /**
   * Reads a form.
   *
   * @param modifiers all that follow the opcode's first word, in order and without dots
   */
  public Form(Opcode opcode, List<String> modifiers) {
    this.opcode = opcode;
    this.modifiers = List.copyOf(modifiers);
    SpaceName firstSpace = null;
    Shape firstShape = null;
    for (String modifier : modifiers) {
      PtxType type = PtxType.named(modifier);
      if (type != null) {
        types.add(type);
      }
      if (firstSpace == null) {
        firstSpace = SpaceName.named(modifier);
      }
      if (firstShape == null && opcode.family() == Family.MATRIX) {
        firstShape = Shape.named(modifier);
      }
    }
    spaceName = firstSpace;
    shape = firstShape;
    effect = strengthen(opcode.effect());
  }

  private Effect strengthen(Effect weakest) {
    if (weakest != Effect.LOAD && weakest != Effect.STORE) {
      return weakest;
    }
    if (has("acquire") || has("release") || has("acq_rel")) {
      return Effect.FENCE;
    }
    if (weakest == Effect.STORE) {
      return has("mmio") ? Effect.FENCE : weakest;
    }
    return isStrong() ? Effect.STORE : weakest;
  }

  public Opcode opcode() {
    return opcode;
  }

  public List<String> modifiers() {
    return modifiers;
  }

  public boolean has(String modifier) {
    return modifiers.contains(modifier);
  }

  /** Its opcode's effect, or a stronger one if it is an access that promises an order. */
  public Effect effect() {
    return effect;
  }

  /** Whether it is an access that is meant to see, or be seen by, other threads. */
  public boolean isStrong() {
    return has("volatile") || has("relaxed") || has("acquire") || has("mmio") || has("cv");
  }

  /** The first type that it names, which for {@code cvt} is the result's; or else a word. */
  public PtxType type() {
    return types.isEmpty() ? PtxType.B32 : types.get(0);
  }

  /** The last type that it names, which for {@code cvt} is the source's; or else a word. */
  public PtxType sourceType() {
    return types.isEmpty() ? PtxType.B32 : types.get(types.size() - 1);
  }

  /** The type of a matrix product's factors. A {@code wmma} of halves does not name it. */
  public PtxType factorType() {
    return types.size() < 3 ? PtxType.F16 : types.get(1);
  }

  /** Whether it is a matrix product of which A is half stored. */
  public boolean isSparse() {
    return has("sp") || has("sp::ordered_metadata");
  }

  /** The shape of a matrix product, or of a fragment of one. */
  public Shape shape() {
    return requireNonNull(shape);
  }

  /** The first state space that it names, as it names it; null for generic addresses. */
  public @Nullable SpaceName spaceName() {
    return spaceName;
  }

  /** The first state space that it names; null for generic addresses. */
  public @Nullable Space space() {
    return spaceName == null ? null : spaceName.space();
  }

  /** How many values of its type a lane moves. */
  public int vectorLength() {
    return has("v2") ? 2 : has("v4") ? 4 : has("v8") ? 8 : 1;
  }

  /** Another opcode with the same modifiers. */
  public Form as(Opcode other) {
    return new Form(other, modifiers);
  }

  /** The same with one more modifier, at its end. */
  public Form plus(String modifier) {
    List<String> longer = new ArrayList<>(modifiers);
    longer.add(modifier);
    return new Form(opcode, longer);
  }

  public Form minus(String modifier) {
    List<String> shorter = new ArrayList<>(modifiers);
    shorter.remove(modifier);
    return new Form(opcode, shorter);
  }

  /** The same in another state space than the one that it names. */
  public Form in(SpaceName other) {
    List<String> changed = new ArrayList<>(modifiers);
    changed.set(modifiers.indexOf(String.valueOf(spaceName)), other.toString());
    return new Form(opcode, changed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Form form && opcode == form.opcode && modifiers.equals(form.modifiers);
  }

  @Override
  public int hashCode() {
    return 31 * opcode.ordinal() + modifiers.hashCode();
  }

  /** As PTX writes it. */
  @Override
  public String toString() {
    return modifiers.isEmpty() ? opcode.word() : opcode.word() + '.' + String.join(".", modifiers);
  }
}
