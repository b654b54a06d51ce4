package howdah.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.run.ChildJvm;
import howdah.task.driver.Descendants;
import howdah.task.driver.Launch;
import howdah.text.Ids;
import howdah.work.Threads;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.SerializationUtils;
import org.jboss.logging.Logger;

/** The service's end of one {@link Driver}: whether it runs, and what it prints. */
final class DriverProcess {
  private static final Logger LOG = Logger.getLogger(DriverProcess.class);

  /** A driver may print without end, so each buffer keeps only its last characters. */
  private static final int MOST_CHARACTERS = 32 << 10;

  private final String mark = Ids.next("driver");
  private final ChildJvm jvm;
  private final Process process;
  private final Thread reader;
  private final StringBuilder unread = new StringBuilder();
  private final StringBuilder latest = new StringBuilder();
  private boolean overflowed;

  DriverProcess(ChildJvm jvm, ProcessBuilder command, Launch launch) throws IOException {
    this.jvm = jvm;
    command.environment().put(Descendants.MARK, mark);
    process = command.redirectErrorStream(true).start();
    reader = Threads.named("driver").newThread(this::readOutput);
    reader.start();
    try {
      process.getOutputStream().write(SerializationUtils.serialize(launch));
      process.getOutputStream().flush();
    } catch (IOException ended) {
      // Its exit status and its output say why.
    }
  }

  private void readOutput() {
    char[] buffer = new char[8 << 10];
    try (Reader output = process.inputReader(UTF_8)) {
      for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
        keep(buffer, count);
      }
    } catch (IOException closed) {
      // The process has been destroyed.
    }
  }

  private synchronized void keep(char[] text, int length) {
    overflowed |= unread.length() + length > MOST_CHARACTERS;
    for (StringBuilder kept : List.of(unread, latest)) {
      kept.append(text, 0, length).delete(0, Math.max(0, kept.length() - MOST_CHARACTERS));
    }
  }

  /** What it has printed since the last call. */
  synchronized String takePrinted() {
    String printed = (overflowed ? "\n…\n" : "") + unread;
    unread.setLength(0);
    overflowed = false;
    return printed;
  }

  /** The end of all that it has printed. */
  synchronized String lastPrinted() {
    return latest.toString();
  }

  /** The exit status, if the driver ends within {@code patience}. Its descendants are killed. */
  OptionalInt await(Duration patience) {
    try {
      if (!process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS)) {
        return OptionalInt.empty();
      }
      killDescendants();
      // A process that has dropped its environment may keep the pipe open.
      reader.join(patience.toMillis());
      return OptionalInt.of(process.exitValue());
    } catch (InterruptedException e) {
      throw Threads.stopping();
    }
  }

  void destroy() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
    killDescendants();
    jvm.delete();
  }

  /** Works even on a thread that has been interrupted to stop the attempt. */
  private void killDescendants() {
    boolean interrupted = Thread.interrupted();
    try {
      Descendants.kill(mark);
    } catch (InterruptedException e) {
      interrupted = true;
    } catch (IOException e) {
      LOG.warn("Could not end the processes that a driver started", e);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
