package howdah.task.worker;

import howdah.engine.value.TooMuchDataException;
import howdah.task.Assignment;
import howdah.task.Host;
import howdah.task.PlanRunner;
import howdah.task.Workspace;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A child of the service that runs several small assignments at once, and sends their rows back. It
 * gives up one that takes long or would spill. It writes no file, so it lives on after a failure,
 * and stays warm.
 */
public final class QuickWorker implements Host {
  public static final int THREADS = 4;

  private static final long LONGEST_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** A new JVM spends its first seconds loading classes, which is no fault of a job's. */
  private static final long WARMING_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** An assignment with an {@linkplain howdah.task.Output#inline inline output}, for one thread. */
  public static final class Request implements Serializable {
    private static final long serialVersionUID = 1;

    final long number;
    final Assignment assignment;

    public Request(long number, Assignment assignment) {
      this.number = number;
      this.assignment = assignment;
    }
  }

  /** How the request with this number has ended. */
  public static final class Answer implements Serializable {
    private static final long serialVersionUID = 1;

    public final long number;
    public final Report report;
    public final byte[] rows;

    Answer(long number, Report report, byte[] rows) {
      this.number = number;
      this.report = report;
      this.rows = rows;
    }
  }

  private final Configuration configuration;
  private final long deadline;
  private final Map<String, Map<String, Long>> counters = new TreeMap<>();

  private QuickWorker(Configuration configuration, long warmAt) {
    this.configuration = configuration;
    long now = System.nanoTime();
    deadline = now + Math.max(0, warmAt - now) + LONGEST_NANOS;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    ServiceLink service = ServiceLink.open(arguments);
    // Hadoop's client is slow to start, and would otherwise do so within the first job's time.
    FileSystem.get(service.configuration);
    long warmAt = System.nanoTime() + WARMING_NANOS;
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    while (true) {
      Request request = (Request) service.take();
      threads.execute(
          () -> service.send(new QuickWorker(service.configuration, warmAt).run(request)));
    }
  }

  /** An {@link Error} ends the process, since it may have struck the other threads too. */
  private Answer run(Request request) {
    try {
      Workspace workspace = new Workspace(request.assignment, this);
      new PlanRunner(workspace).run();
      return new Answer(
          request.number, new Report(1, counters, null), workspace.inlineRows().toByteArray());
    } catch (IOException | InterruptedException | RuntimeException failure) {
      return new Answer(request.number, Report.of(failure), new byte[0]);
    }
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  @Override
  public File newFile() {
    throw new TooMuchDataException("A quick run may not spill.");
  }

  @Override
  public Path temporaryPathOf(Path part) {
    throw new UnsupportedOperationException("It writes no part");
  }

  @Override
  public void count(String group, String name, long amount) {
    Report.add(counters, group, name, amount);
  }

  @Override
  public void report(float progress) {
    if (System.nanoTime() - deadline > 0) {
      throw new TooMuchDataException("The quick run's time is over.");
    }
  }
}
