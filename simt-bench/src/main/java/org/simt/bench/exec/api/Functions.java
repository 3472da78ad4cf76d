package org.simt.bench.exec.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Connection;
import org.simt.bench.exec.channel.Library;
import org.simt.bench.exec.channel.Stub;
import org.simt.bench.exec.cuda.HostThread;
import org.simt.bench.exec.cuda.Simulation;
import org.simt.diagnostic.SimtException;

/**
 * Every function of the stand-in libraries. A function's place in the list is its stub's number.
 */
public final class Functions {
  private static final List<Class<?>> TOPICS =
      List.of(
          ArrayCalls.class,
          ArrayCopyCalls.class,
          BatchCalls.class,
          CaptureCalls.class,
          ContextCalls.class,
          CopyCalls.class,
          DeviceCalls.class,
          DrawingCalls.class,
          EntryPointCalls.class,
          ErrorCalls.class,
          EventCalls.class,
          ExecutableCalls.class,
          FillCalls.class,
          FunctionCalls.class,
          GraphCalls.class,
          LaunchCalls.class,
          LibraryCalls.class,
          LinkCalls.class,
          ManagedCalls.class,
          MemoryCalls.class,
          ModuleCalls.class,
          NewNodeCalls.class,
          NodeQueryCalls.class,
          NodeUpdateCalls.class,
          OccupancyCalls.class,
          PointerCalls.class,
          PoolCalls.class,
          RegistrationCalls.class,
          SettingCalls.class,
          StreamCalls.class,
          SymbolCalls.class,
          TensorMapCalls.class,
          TextureCalls.class,
          ValueCalls.class,
          VirtualMemoryCalls.class);

  public static final List<Function> ALL = list();

  private Functions() {}

  /** Takes the arguments of the call that has a number, does it, and returns its result. */
  public static long serve(HostThread thread, long number) {
    Simulation simulation = thread.process().simulation();
    if (number == Connection.EXITING) {
      simulation.serve(() -> thread.process().exit(thread.connection()));
      return 0;
    }
    if (number < 0 || number >= ALL.size()) {
      throw new SimtException("the program has written to the socket that its CUDA calls use");
    }
    Function function = ALL.get((int) number);
    long[] words = function.receive(thread.connection());
    return simulation.answer(() -> function.call(thread, words));
  }

  /** Returns the methods by the names that they serve, each as {@link Serves} has it but for *. */
  static Map<String, Function.Served> served() {
    Map<String, Function.Served> byName = new HashMap<>();
    for (Class<?> topic : TOPICS) {
      for (Method method : topic.getDeclaredMethods()) {
        Serves serves = method.getAnnotation(Serves.class);
        if (serves != null) {
          add(method, serves, byName);
        }
      }
    }
    return byName;
  }

  private static void add(Method method, Serves serves, Map<String, Function.Served> byName) {
    List<Parameter> parameters = new ArrayList<>();
    for (Class<?> type :
        List.of(method.getParameterTypes()).subList(1, method.getParameterCount())) {
      parameters.add(Parameter.of(type));
    }
    Function.Served served = new Function.Served(method, parameters, serves.when());
    for (String name : serves.value()) {
      if (byName.put(name.replace("*", ""), served) != null
          || (name.contains("*") && byName.put(name.replace("*", "_v2"), served) != null)) {
        throw new IllegalStateException(name + " is served twice");
      }
    }
  }

  private static List<Function> list() {
    Map<String, Function.Served> served = served();
    List<Function> all = new ArrayList<>();
    for (String entry : names("driver.txt")) {
      String[] parts = entry.split(":", 2);
      int since = parts.length == 1 ? 0 : Integer.parseInt(parts[1]);
      all.add(function(Library.DRIVER, parts[0], since, served.get(plain(parts[0]))));
    }
    for (String name : names("runtime.txt")) {
      Function.Served both = served.get(plain(name));
      all.add(
          function(
              Library.RUNTIME_12, name, 0, served.getOrDefault(plain(name).concat("@12"), both)));
      all.add(
          function(
              Library.RUNTIME_13, name, 0, served.getOrDefault(plain(name).concat("@13"), both)));
    }
    return List.copyOf(all);
  }

  private static Function function(
      Library library, String name, int since, Function.@Nullable Served served) {
    List<Integer> words = new ArrayList<>();
    if (served != null) {
      served.parameters().forEach(parameter -> words.add(parameter.words()));
    }
    boolean deferred = served != null && served.when() == Serves.When.DEFERRED;
    return new Function(new Stub(library, name, words, deferred), since, served);
  }

  private static String plain(String name) {
    return name.replace("_ptsz", "").replace("_ptds", "");
  }

  private static List<String> names(String resource) {
    try (InputStream in = requireNonNull(Functions.class.getResourceAsStream(resource))) {
      String text = new String(in.readAllBytes(), UTF_8);
      return List.of(text.substring(text.indexOf('\n')).strip().replace('\n', ' ').split(" ", -1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
