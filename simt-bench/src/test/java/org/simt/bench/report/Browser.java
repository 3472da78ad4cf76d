package org.simt.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One tab of a headless Chromium, driven by the DevTools protocol over a pipe. */
final class Browser implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int PATIENCE_SECONDS = 240;

  /** Chromium reads commands from descriptor 3 and answers on 4, which only a shell can set up. */
  private static final String WITH_PIPES = "exec \"$@\" 3<&0 4>&1 </dev/null >&2";

  /** The browser itself makes no request, and none of a page could leave the machine. */
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--remote-debugging-pipe",
          "--window-size=1280,900",
          "--disable-gpu",
          "--disable-dev-shm-usage",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--disable-quic",
          "--host-resolver-rules=MAP * ~NOTFOUND");

  private final Process process;
  private final Path log;
  private final Scanner messages;
  private final List<String> errors = new ArrayList<>();
  private final List<String> requests = new ArrayList<>();
  private String session = "";
  private int commands;
  private boolean loaded;

  private Browser(Path program, Path folder) throws IOException {
    List<String> command = new ArrayList<>(List.of("sh", "-c", WITH_PIPES, "sh"));
    command.add(program.toString());
    command.addAll(FLAGS);
    command.add("--user-data-dir=" + folder.resolve("profile"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox"); // Chromium does not start as root without it.
    }
    log = folder.resolve("chromium.log");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
    builder.environment().put("TMPDIR", folder.toString());
    process = builder.start();
    // A read from a pipe cannot be interrupted, so a hang is ended from the other side.
    CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS).execute(this::close);
    messages = new Scanner(process.getInputStream(), UTF_8).useDelimiter("\0");
    JsonNode tab = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .asText();
    for (String domain : List.of("Page", "Runtime", "Log", "Network")) {
      call(domain + ".enable", Map.of());
    }
  }

  /** Starts the browser on the {@code PATH}. With none the test is skipped, except in CI. */
  static Browser start(Path folder) throws IOException {
    Optional<Path> program =
        Stream.of("chromium", "chromium-browser", "google-chrome")
            .flatMap(
                name ->
                    Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(bin -> Path.of(bin, name)))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(program.isPresent() || "true".equals(System.getenv("CI")), "Chromium is missing");
    assertThat(program).as("Chromium on the PATH").isPresent();
    return new Browser(program.orElseThrow(), folder);
  }

  /** Loads a file, and forgets the errors and requests of the page before. */
  void open(Path page) throws IOException {
    errors.clear();
    requests.clear();
    loaded = false;
    call("Page.navigate", Map.of("url", page.toUri().toString()));
    while (!loaded) {
      next();
    }
    settle();
  }

  /** Switches between {@code light} and {@code dark}. */
  void prefer(String scheme) throws IOException {
    Map<String, String> feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    call("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
    settle();
  }

  /** The value of a JavaScript expression. */
  JsonNode evaluate(String expression) throws IOException {
    JsonNode answer =
        call(
            "Runtime.evaluate",
            Map.of("expression", expression, "returnByValue", true, "awaitPromise", true));
    assertThat(answer.get("exceptionDetails")).as(expression).isNull();
    return answer.at("/result/value");
  }

  /** The text of every element that a selector finds. */
  List<String> texts(String selector) throws IOException {
    List<String> texts = new ArrayList<>();
    evaluate("[...document.querySelectorAll(`%s`)].map(e => e.textContent)".formatted(selector))
        .forEach(text -> texts.add(text.asText()));
    return texts;
  }

  /** Clicks the middle of an element with the mouse, so whatever covers it gets the click. */
  void click(String selector) throws IOException {
    JsonNode box =
        evaluate(
            """
            (element => (element.scrollIntoView({block: "center"}), element.getBoundingClientRect().toJSON()))(
                document.querySelector(`%s`))"""
                .formatted(selector));
    double x = box.get("x").asDouble() + box.get("width").asDouble() / 2;
    double y = box.get("y").asDouble() + box.get("height").asDouble() / 2;
    for (String type : List.of("mouseMoved", "mousePressed", "mouseReleased")) {
      call(
          "Input.dispatchMouseEvent",
          Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", 1));
    }
    settle();
  }

  /** What the page threw or wrote to the console, and what the browser logged about it. */
  List<String> errors() {
    return errors;
  }

  /** The address of everything that the page asked for, itself included. */
  List<String> requests() {
    return requests;
  }

  @Override
  public void close() {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  private void settle() throws IOException {
    evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
  }

  private JsonNode call(String method, Map<String, ?> parameters) throws IOException {
    Map<String, Object> command =
        new HashMap<>(Map.of("id", ++commands, "method", method, "params", parameters));
    if (!session.isEmpty()) {
      command.put("sessionId", session);
    }
    process.getOutputStream().write((JSON.writeValueAsString(command) + "\0").getBytes(UTF_8));
    process.getOutputStream().flush();
    JsonNode answer = next();
    while (answer.path("id").asInt() != commands) {
      answer = next();
    }
    assertThat(answer.get("error")).as(method).isNull();
    return answer.get("result");
  }

  private JsonNode next() throws IOException {
    if (!messages.hasNext()) {
      throw new IOException("Chromium ended: " + Files.readString(log));
    }
    JsonNode message = JSON.readTree(messages.next());
    switch (message.path("method").asText()) {
      case "Page.loadEventFired" -> loaded = true;
      case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded" ->
          errors.add(message.get("params").toString());
      case "Network.requestWillBeSent" -> {
        String url = message.at("/params/request/url").asText();
        if (!url.startsWith("data:")) {
          requests.add(url);
        }
      }
      default -> {}
    }
    return message;
  }
}
