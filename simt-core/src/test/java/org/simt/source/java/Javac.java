package org.simt.source.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles and loads a class named {@code Kernels}, as a user's build would. */
final class Javac {
  private Javac() {}

  /** Compiles a class with these members; the first of their lines is line 1. */
  static Class<?> compile(Path folder, String members, String... options) throws IOException {
    Path source = folder.resolve("Kernels.java");
    Files.writeString(source, "import org.simt.Simt; public class Kernels { " + members + "}");
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-proc:none", "-nowarn", "-encoding", "UTF-8", source.toString()));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, arguments.toArray(new String[0]));
    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    return load(folder);
  }

  /** Loads the class file that is in a folder now. */
  static Class<?> load(Path folder) throws IOException {
    ClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Javac.class.getClassLoader());
    try {
      return Class.forName("Kernels", false, loader);
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
