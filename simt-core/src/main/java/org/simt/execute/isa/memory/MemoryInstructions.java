package org.simt.execute.isa.memory;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.control.NoEffect;
import org.simt.execute.isa.memory.AccessSite.Role;
import org.simt.execute.warp.MemoryAccess.Kind;
import org.simt.execute.warp.Space;

/**
 * Decodes this package's instructions. Beside PTX's own state spaces there is {@code .frame}, for
 * the parameters of device functions: local memory that takes no time, as hardware passes them in
 * registers.
 */
public final class MemoryInstructions {
  private MemoryInstructions() {}

  /** The operation, or null if the instruction belongs to another family. */
  public static @Nullable Operation decode(Decoder decoder) {
    return switch (decoder.name()) {
      case "ld", "ldu" -> load(decoder);
      case "st" -> store(decoder);
      case "atom" -> Atomic.decode(decoder, true);
      case "red" -> Atomic.decode(decoder, false);
      case "cvta" -> new AddressConversion(decoder);
      case "isspacep" -> new SpaceQuery(decoder);
      case "fence", "membar" -> Fence.decode(decoder);
      case "cp" -> copy(decoder);
      case "mbarrier" -> Mbarrier.decode(decoder);
      case "extern" -> new RuntimeCall(decoder);
      case "prefetch", "prefetchu", "applypriority", "discard", "createpolicy" -> hint(decoder);
      default -> null;
    };
  }

  private static Operation load(Decoder decoder) {
    Value result = Value.result(decoder, 0, decoder.type(), Qualifiers.vectorLength(decoder));
    AccessSite site = site(decoder, Kind.LOAD, Ordering.ofTransfer(decoder, "acquire"), result);
    return new Load(site, AddressOperand.decode(decoder, 1), result);
  }

  private static Operation store(Decoder decoder) {
    Value source = Value.source(decoder, 1, decoder.type(), Qualifiers.vectorLength(decoder));
    AccessSite site = site(decoder, Kind.STORE, Ordering.ofTransfer(decoder, "release"), source);
    if (site.space() == Space.CONSTANT || site.space() == Space.PARAMETER) {
      throw decoder.refuse("a kernel can only read constant memory and its own parameters");
    }
    return new Store(site, AddressOperand.decode(decoder, 0), source);
  }

  private static AccessSite site(Decoder decoder, Kind kind, Ordering ordering, Value value) {
    decoder.expectOperands(2 + Qualifiers.l2Hints(decoder));
    boolean inFrame = decoder.take("frame");
    return new AccessSite(
        kind,
        inFrame ? Space.LOCAL : Qualifiers.space(decoder),
        value.bytes(),
        Qualifiers.caching(decoder, ordering),
        ordering,
        inFrame ? Role.CALL_ARGUMENTS : Role.ORDINARY);
  }

  private static Operation copy(Decoder decoder) {
    if (decoder.take("bulk")) {
      throw decoder.refuse("simt does not model the tensor memory accelerator");
    }
    decoder.require("async");
    if (decoder.take("mbarrier")) {
      return Mbarrier.arriveAfterCopies(decoder);
    }
    String action = decoder.takeAny("commit_group", "wait_group", "wait_all");
    return action == null ? new AsyncCopy(decoder) : new CopyGroup(decoder, action);
  }

  /** Advice to the caches, which changes no value. Nothing reads the policy that one creates. */
  private static Operation hint(Decoder decoder) {
    Qualifiers.space(decoder);
    decoder.takeAny("L1", "L2");
    if (decoder.name().equals("createpolicy")) {
      decoder.require("range", "fractional", "cvt");
      decoder.type(PtxType.B64);
      decoder.takeStartingWith("L2::evict_");
    }
    decoder.takeStartingWith("L2::evict_");
    return new NoEffect();
  }
}
