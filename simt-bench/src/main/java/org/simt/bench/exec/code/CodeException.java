package org.simt.bench.exec.code;

import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SimtException;

/** Device code that cannot be loaded. */
public final class CodeException extends SimtException {
  private static final long serialVersionUID = 1;

  /** CUDA's name for a failure. */
  public enum Reason {
    OUT_OF_MEMORY(2),
    INVALID_IMAGE(200),
    NO_BINARY_FOR_GPU(209),
    INVALID_PTX(218),
    /** Inputs that do not link have no error of their own, only the unknown one. */
    NOT_LINKED(999);

    private final int code;

    Reason(int code) {
      this.code = code;
    }

    /** Its number, which is the same in the runtime and the driver. */
    public int code() {
      return code;
    }
  }

  private final Reason reason;

  CodeException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  CodeException(Reason reason, InvalidInputException cause) {
    super(String.valueOf(cause.getMessage()), cause);
    this.reason = reason;
  }

  static CodeException damaged(String name, String how) {
    return new CodeException(Reason.INVALID_IMAGE, name + " is damaged: " + how);
  }

  public Reason reason() {
    return reason;
  }
}
