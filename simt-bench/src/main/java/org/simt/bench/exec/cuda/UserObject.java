package org.simt.bench.exec.cuda;

/** Something of the program's, whose destructor runs when neither it nor a graph holds it. */
public final class UserObject extends Handle {
  private final References references;
  private long heldByProgram;

  public UserObject(CudaProcess process, HostFunction destructor) {
    super(process);
    references =
        new References(
            () -> {
              release();
              process.hostFunctions().start(destructor);
            });
  }

  public void retain(int count) {
    heldByProgram += count;
    references.retain(count);
  }

  public void letGo(int count) {
    CudaError.INVALID_VALUE.unless(count > 0 && count <= heldByProgram);
    heldByProgram -= count;
    references.release(count);
  }

  public long heldByProgram() {
    return heldByProgram;
  }

  public References references() {
    return references;
  }
}
