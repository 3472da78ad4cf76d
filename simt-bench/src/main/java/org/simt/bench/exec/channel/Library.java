package org.simt.bench.exec.channel;

import java.nio.file.Path;

/** A library of NVIDIA's that has a stand-in. */
public enum Library {
  DRIVER("libcuda.so.1"),
  RUNTIME_12("libcudart.so.12"),
  RUNTIME_13("libcudart.so.13");

  final String fileName;

  Library(String fileName) {
    this.fileName = fileName;
  }

  /** Returns its file in the folder of the stand-ins. */
  public Path in(Path folder) {
    return folder.resolve(fileName);
  }
}
