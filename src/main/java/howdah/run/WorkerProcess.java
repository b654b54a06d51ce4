package howdah.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.settings.Settings;
import howdah.work.Threads;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The service's end of the pipes to a worker's JVM. */
final class WorkerProcess {
  private final ChildJvm jvm = new ChildJvm("worker");
  private final Path log = jvm.folder.resolve("log");
  private final Process process;
  private final ObjectOutputStream requests;

  /**
   * {@code answers} is given what the worker sends, in order, and an empty value when its output
   * ends.
   */
  WorkerProcess(
      Class<?> main,
      long heap,
      Settings settings,
      Map<String, String> hadoop,
      Consumer<Optional<Object>> answers)
      throws IOException {
    try {
      process = launch(main, heap, settings);
    } catch (IOException e) {
      jvm.delete();
      throw e;
    }
    requests = new ObjectOutputStream(process.getOutputStream());
    Threads.named("worker").newThread(() -> read(answers)).start();
    send(hadoop);
  }

  private Process launch(Class<?> main, long heap, Settings settings) throws IOException {
    jvm.addCarried(JobJar.NAME, "slf4j-jdk14.jar");
    jvm.addHadoopAnd(List.of());
    List<String> words = new ArrayList<>(Containers.INLINING);
    Collections.addAll(
        words,
        "-Xmx" + heap,
        "-Xms" + Math.min(heap, 128 << 20),
        main.getName(),
        jvm.folder.toString());
    settings.hadoop().principal().ifPresent(words::add);
    settings.hadoop().keytab().ifPresent(keytab -> words.add(keytab.toAbsolutePath().toString()));
    return jvm.command(words).redirectError(log.toFile()).start();
  }

  private void read(Consumer<Optional<Object>> answers) {
    try (ObjectInputStream in = new ObjectInputStream(process.getInputStream())) {
      while (true) {
        answers.accept(Optional.of(in.readObject()));
      }
    } catch (IOException | ClassNotFoundException ended) {
      // The worker has ended, or is of no more use.
    } finally {
      answers.accept(Optional.empty());
    }
  }

  synchronized void send(Object request) {
    try {
      requests.writeObject(request);
      requests.reset();
      requests.flush();
    } catch (IOException dead) {
      // Its answers end too, which is how the caller hears of it.
      process.destroyForcibly();
    }
  }

  /** What it has logged, which is only severe errors. */
  String output() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  void destroy() {
    process.destroyForcibly().onExit().join();
    jvm.delete();
  }
}
