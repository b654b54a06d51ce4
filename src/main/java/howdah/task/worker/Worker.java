package howdah.task.worker;

import howdah.task.Assignment;
import howdah.task.Host;
import howdah.task.Parallelism;
import howdah.task.PlanRunner;
import howdah.task.Workspace;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StorageStatistics;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.FileSystemCounter;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A child of the service that stays warm and runs one assignment at a time. It reads Hadoop's
 * settings and then each assignment from its standard input, and writes {@link Report}s to its
 * standard output. When its input closes it exits, so it cannot outlive the service.
 *
 * <p>Its arguments are a folder of its own and, under Kerberos, a principal and a keytab.
 */
public final class Worker implements Host {
  public static final int THREADS =
      Math.min(Parallelism.MOST_THREADS, Runtime.getRuntime().availableProcessors());

  private static final long REPORT_EVERY_NANOS = 250_000_000;

  private final BlockingQueue<Object> requests = new LinkedBlockingQueue<>();
  private final Configuration configuration = new Configuration();
  private final ObjectOutputStream reports;
  private final File folder;
  private Counters counters = new Counters();
  private long reportedAt;

  private Worker(File folder, OutputStream out) throws IOException {
    this.folder = folder;
    reports = new ObjectOutputStream(new BufferedOutputStream(out));
    reports.flush();
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Thread main = Thread.currentThread();
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          failure.printStackTrace(System.err);
          // A worker that lived on without its threads would make its job seem to run for ever.
          if (failure instanceof Error || thread.equals(main)) {
            Runtime.getRuntime().halt(1);
          }
        });
    Logger.getLogger("").setLevel(Level.SEVERE);
    Worker worker = new Worker(new File(arguments[0]), System.out);
    System.setOut(System.err);
    new Thread(worker::readRequests, "requests").start();
    // A signal to the whole process group must not end the worker before the service has handed its
    // job over. The JVM runs on for as long as a shutdown hook does.
    Runtime.getRuntime().addShutdownHook(new Thread(new Semaphore(0)::acquireUninterruptibly));

    ((Map<?, ?>) worker.requests.take())
        .forEach((name, value) -> worker.configuration.set((String) name, (String) value));
    // Hadoop's own hook would close the file system under a job that goes on.
    worker.configuration.setBoolean("fs.automatic.close", false);
    UserGroupInformation.setConfiguration(worker.configuration);
    SecurityUtil.setConfiguration(worker.configuration);
    if (arguments.length > 1) {
      UserGroupInformation.loginUserFromKeytab(arguments[1], arguments[2]);
    }
    while (true) {
      worker.send(worker.run((Assignment) worker.requests.take()));
    }
  }

  private void readRequests() {
    try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(System.in))) {
      while (true) {
        requests.add(in.readObject());
      }
    } catch (IOException | ClassNotFoundException closed) {
      FileUtil.fullyDelete(folder);
      Runtime.getRuntime().halt(0);
    }
  }

  /** After a failure the service ends the worker, which clears away what the job left. */
  private Report run(Assignment assignment) throws InterruptedException {
    counters = new Counters();
    reportedAt = System.nanoTime();
    try {
      FileSystem files = assignment.folder().getFileSystem(configuration);
      StorageStatistics traffic =
          FileSystem.getGlobalStorageStatistics().get(files.getUri().getScheme());
      traffic.reset();
      new PlanRunner(new Workspace(assignment, this)).run();
      counters
          .findCounter(traffic.getName(), FileSystemCounter.BYTES_READ)
          .setValue(traffic.getLong("bytesRead"));
      counters
          .findCounter(traffic.getName(), FileSystemCounter.BYTES_WRITTEN)
          .setValue(traffic.getLong("bytesWritten"));
      return new Report(1, Report.plain(counters), null);
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError failure) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      return new Report(0, null, trace.toString());
    }
  }

  private synchronized void send(Report report) {
    try {
      reports.writeObject(report);
      reports.reset();
      reports.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  @Override
  public File newFile() throws IOException {
    return File.createTempFile("spill", "", folder);
  }

  @Override
  public Path temporaryPathOf(Path part) {
    return part.suffix(".draft");
  }

  @Override
  public Counter counter(String group, String name) {
    return counters.findCounter(group, name);
  }

  @Override
  public void report(float progress) {
    if (System.nanoTime() - reportedAt > REPORT_EVERY_NANOS) {
      reportedAt = System.nanoTime();
      send(new Report(progress, null, null));
    }
  }
}
