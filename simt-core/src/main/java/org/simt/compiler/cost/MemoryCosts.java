package org.simt.compiler.cost;

import static org.simt.compiler.ir.Sequence.FREE;
import static org.simt.compiler.ir.Sequence.issue;
import static org.simt.compiler.ir.Sequence.repeat;
import static org.simt.execute.program.Mnemonic.ATOM;
import static org.simt.execute.program.Mnemonic.ATOMG;
import static org.simt.execute.program.Mnemonic.ATOMS;
import static org.simt.execute.program.Mnemonic.BRA;
import static org.simt.execute.program.Mnemonic.BSSY;
import static org.simt.execute.program.Mnemonic.BSYNC_TOGETHER;
import static org.simt.execute.program.Mnemonic.CCTL_IVALL;
import static org.simt.execute.program.Mnemonic.CGAERRBAR;
import static org.simt.execute.program.Mnemonic.ERRBAR;
import static org.simt.execute.program.Mnemonic.FADD;
import static org.simt.execute.program.Mnemonic.ISETP;
import static org.simt.execute.program.Mnemonic.LD;
import static org.simt.execute.program.Mnemonic.LDC;
import static org.simt.execute.program.Mnemonic.LDC_PARAMETER;
import static org.simt.execute.program.Mnemonic.LDG;
import static org.simt.execute.program.Mnemonic.LDL;
import static org.simt.execute.program.Mnemonic.LDS;
import static org.simt.execute.program.Mnemonic.MEMBAR;
import static org.simt.execute.program.Mnemonic.NOP;
import static org.simt.execute.program.Mnemonic.PRMT;
import static org.simt.execute.program.Mnemonic.REDG;
import static org.simt.execute.program.Mnemonic.ST;
import static org.simt.execute.program.Mnemonic.STG;
import static org.simt.execute.program.Mnemonic.STL;
import static org.simt.execute.program.Mnemonic.STS;

import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Sequence;
import org.simt.execute.isa.Family;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.SpaceName;
import org.simt.execute.program.Mnemonic;
import org.simt.execute.warp.Space;

/** The cost of loads, stores, atomics and fences. */
final class MemoryCosts {
  private MemoryCosts() {}

  static Sequence fence(Node node) {
    if (node.has("mbarrier_init") || node.has("sync_restrict::shared::cluster")) {
      return issue(NOP);
    }
    if (node.has("cta") || node.has("sync_restrict::shared::cta")) {
      return issue(MEMBAR);
    }
    return node.has("release") ? release() : release().and(CCTL_IVALL);
  }

  /** Waits until other SMs can see the thread's stores. */
  static Sequence release() {
    return issue(MEMBAR).then(ERRBAR).and(CGAERRBAR);
  }

  static Sequence access(Node node) {
    if (node.isInFrame()) {
      return FREE;
    }
    Space space = spaceOf(node);
    if (space == Space.CONSTANT || space == Space.PARAMETER) {
      // LDC reads at most 64 bits.
      Sequence first = issue(space == Space.CONSTANT ? LDC : LDC_PARAMETER);
      return Accesses.bytes(node) > Long.BYTES ? first.and(LDC_PARAMETER) : first;
    }
    if (space == Space.SHARED && !Accesses.isPlain(node) && node.type().isFloat()) {
      // Shared memory adds only integers, so this is one trip of a compare-and-swap loop.
      return issue(BSSY, LDS).then(FADD, ATOMS, ISETP, BRA, BSYNC_TOGETHER);
    }
    Sequence access = packing(node).and(instruction(node));
    boolean wideScope = !node.has("cta") && space != Space.SHARED;
    if (node.has("release") || node.has("acq_rel")) {
      access = (wideScope ? release() : issue(MEMBAR)).and(access);
    }
    boolean acquires = node.has("acquire") || node.has("acq_rel");
    return wideScope && acquires ? access.and(CCTL_IVALL) : access;
  }

  /** The machine has a load, a store and an atomic for each space, and for generic addresses. */
  static Mnemonic instruction(Node node) {
    Space space = spaceOf(node);
    if (node.family() == Family.ATOMIC) {
      Mnemonic global = node.hasResult() ? ATOMG : REDG;
      return space == Space.SHARED ? ATOMS : space == Space.GLOBAL ? global : ATOM;
    }
    boolean loads = node.hasResult();
    if (space == Space.SHARED) {
      return loads ? LDS : STS;
    }
    if (space == Space.LOCAL) {
      return loads ? LDL : STL;
    }
    if (space == Space.GLOBAL) {
      return loads ? LDG : STG;
    }
    return loads ? LD : ST;
  }

  /** The machine reaches the shared memory of a cluster by generic addresses. */
  private static @Nullable Space spaceOf(Node node) {
    return node.form().spaceName() == SpaceName.SHARED_CLUSTER ? null : node.space();
  }

  /** Takes the bytes or halves of a vector out of their words, or puts them in. */
  private static Sequence packing(Node node) {
    if (!Accesses.isPlain(node) || node.type().bytes() >= Integer.BYTES) {
      return FREE;
    }
    int elements = Accesses.data(node).size();
    int words = Math.max(Accesses.bytes(node) / Integer.BYTES, 1);
    return repeat(PRMT, node.is(Opcode.LD) && elements > 1 ? elements : elements - words);
  }
}
