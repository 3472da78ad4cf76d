package org.simt.bench.exec.cuda;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.code.DeviceCode;
import org.simt.runtime.Region;

/**
 * The library of one source file, or of all that were linked, with the names behind the host's
 * addresses. A name is read only when it is used.
 */
public final class RegisteredFatbin extends CudaLibrary {
  final Map<Long, Pointer> kernelNames = new HashMap<>();
  final Map<Long, Pointer> variableNames = new HashMap<>();

  /** By the pointer through which the host's code reaches each managed variable. */
  private final Map<Pointer, Pointer> managedNames = new HashMap<>();

  /** The same, by the addresses that those pointers hold. */
  final Map<Long, Pointer> managedAt = new HashMap<>();

  RegisteredFatbin(CudaProcess process, Supplier<DeviceCode> source) {
    super(process, source);
  }

  public void addKernel(long hostStub, Pointer name) {
    kernelNames.put(hostStub, name);
  }

  public void addVariable(long hostShadow, Pointer name) {
    variableNames.put(hostShadow, name);
  }

  public void addManagedVariable(Pointer hostPointer, Pointer name) {
    managedNames.put(hostPointer, name);
  }

  @Override
  void loaded(CudaModule module) {
    managedNames.forEach(
        (pointer, name) -> {
          Region variable = module.variable(name.getText());
          if (variable != null) {
            pointer.putLong(variable.address());
            managedAt.put(variable.address(), name);
          }
        });
  }
}
