package org.simt.compiler.cost;

import static org.simt.compiler.ir.Sequence.issue;
import static org.simt.execute.program.Mnemonic.ATOMG;
import static org.simt.execute.program.Mnemonic.BRA;
import static org.simt.execute.program.Mnemonic.CCTL_IVALL;
import static org.simt.execute.program.Mnemonic.DEPBAR;
import static org.simt.execute.program.Mnemonic.ELECT;
import static org.simt.execute.program.Mnemonic.FENCE_VIEW;
import static org.simt.execute.program.Mnemonic.IADD3;
import static org.simt.execute.program.Mnemonic.IADD3_X;
import static org.simt.execute.program.Mnemonic.IMAD_SHL;
import static org.simt.execute.program.Mnemonic.LD;
import static org.simt.execute.program.Mnemonic.LDG;
import static org.simt.execute.program.Mnemonic.LDS;
import static org.simt.execute.program.Mnemonic.LOP3;
import static org.simt.execute.program.Mnemonic.MEMBAR;
import static org.simt.execute.program.Mnemonic.NOP;
import static org.simt.execute.program.Mnemonic.PLOP3;
import static org.simt.execute.program.Mnemonic.S2R;
import static org.simt.execute.program.Mnemonic.ST;
import static org.simt.execute.program.Mnemonic.STG;
import static org.simt.execute.program.Mnemonic.STS;
import static org.simt.execute.program.Mnemonic.UBLKCP;
import static org.simt.execute.program.Mnemonic.UBLKPF;
import static org.simt.execute.program.Mnemonic.UBLKRED;
import static org.simt.execute.program.Mnemonic.UTMACCTL;
import static org.simt.execute.program.Mnemonic.UTMACMDFLUSH;
import static org.simt.execute.program.Mnemonic.UTMALDG;
import static org.simt.execute.program.Mnemonic.UTMAPF;
import static org.simt.execute.program.Mnemonic.UTMAREDG;
import static org.simt.execute.program.Mnemonic.UTMASTG;

import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.ir.Sequence;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.bulk.ProxyFence;
import org.simt.execute.program.Mnemonic;
import org.simt.execute.warp.Space;

/** The cost of bulk copies, of what edits and fetches tensor maps, and of proxy fences. */
public final class BulkCosts {
  private BulkCosts() {}

  /**
   * A copy takes its operands from uniform registers, and so is made once for the warp. Where each
   * active thread must make its own, {@code ptxas} elects them in a loop.
   */
  static Sequence copy(Node node) {
    Sequence once = once(node);
    boolean repeatable = node.has("prefetch") || (node.has("bulk_group") && !node.has("reduce"));
    return repeatable || node.has("commit_group") || node.has("wait_group")
        ? once
        : issue(PLOP3).then(ELECT).and(once).then(PLOP3).and(PLOP3).then(BRA);
  }

  /** Leaves that loop out of a routine that elects its copying thread itself. */
  public static void trustElection(Routine routine) {
    if (routine.nodes().stream().anyMatch(node -> node.is(Opcode.ELECT))) {
      for (Node node : routine.nodes()) {
        if (node.is(Opcode.CP_BULK)) {
          node.setCost(once(node));
        }
      }
    }
  }

  private static Sequence once(Node node) {
    if (node.has("commit_group")) {
      return issue(UTMACMDFLUSH);
    }
    if (node.has("wait_group")) {
      return node.has("read") ? issue(DEPBAR) : issue(DEPBAR, CCTL_IVALL);
    }
    boolean tensor = node.has("tensor");
    if (node.has("prefetch")) {
      return issue(tensor ? UTMAPF : UBLKPF);
    }
    if (node.has("reduce")) {
      return issue(tensor ? UTMAREDG : UBLKRED);
    }
    return issue(!tensor ? UBLKCP : node.has("bulk_group") ? UTMASTG : UTMALDG);
  }

  static Sequence edit(Node node) {
    Space space = node.space();
    Mnemonic load = space == Space.SHARED ? LDS : space == Space.GLOBAL ? LDG : LD;
    Mnemonic store = space == Space.SHARED ? STS : space == Space.GLOBAL ? STG : ST;
    boolean wholeWords = node.has("global_address") || node.has("global_dim");
    return wholeWords ? issue(store) : issue(load).then(LOP3, store);
  }

  static Sequence publication() {
    return issue(S2R).then(IMAD_SHL, IADD3).and(IADD3_X, LDS).then(ATOMG, DEPBAR);
  }

  static Sequence proxyFence(Node node) {
    if (ProxyFence.acquiresMap(node.form())) {
      return issue(UTMACCTL);
    }
    if (node.has("tensormap::generic")) {
      return MemoryCosts.release();
    }
    if (node.has("global")) {
      return issue(FENCE_VIEW);
    }
    return node.has("acquire") ? issue(NOP) : issue(MEMBAR, FENCE_VIEW);
  }
}
