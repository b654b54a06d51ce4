package howdah.mapreduce.local;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A child of the service that stays warm and runs one job at a time on Hadoop's {@link
 * LocalJobRunner}. It reads each job's settings from its standard input and writes {@link Report}s
 * to its standard output. When its input closes it exits, so it cannot outlive the service.
 *
 * <p>Its arguments are a folder of its own and, under Kerberos, a principal and a keytab.
 */
public final class Worker {
  private static final long REPORT_EVERY_NANOS = 250_000_000;

  /** Held here because the logging system refers to loggers only weakly. */
  private static final Logger RUNNER_LOG = Logger.getLogger(LocalJobRunner.class.getName());

  /** The runner reports why a job failed nowhere but in its log. */
  private final BlockingQueue<Throwable> failures = new LinkedBlockingQueue<>();

  private final BlockingQueue<Map<?, ?>> requests = new LinkedBlockingQueue<>();
  private final ObjectOutputStream reports;
  private final File folder;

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
          if (failure instanceof Error || thread.equals(main)) {
            Runtime.getRuntime()
                .halt(1); // Or it would live on in silence, and its job seem to run.
          }
        });
    Worker worker = new Worker(new File(arguments[0]), System.out);
    System.setOut(System.err);
    worker.watchLog();
    new Thread(worker::readRequests, "requests").start();
    for (boolean first = true; ; first = false) {
      JobConf configuration = worker.configure(worker.requests.take());
      try {
        if (first) {
          UserGroupInformation.setConfiguration(configuration);
          if (arguments.length > 1) {
            UserGroupInformation.loginUserFromKeytab(arguments[1], arguments[2]);
          }
        }
        worker.run(configuration);
      } catch (IOException | ClassNotFoundException | RuntimeException e) {
        worker.fail(e);
      }
      FileUtil.fullyDelete(new File(worker.folder, "job"));
    }
  }

  private void readRequests() {
    try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(System.in))) {
      while (true) {
        requests.add((Map<?, ?>) in.readObject());
      }
    } catch (IOException | ClassNotFoundException closed) {
      FileUtil.fullyDelete(folder);
      Runtime.getRuntime().halt(0);
    }
  }

  private JobConf configure(Map<?, ?> settings) {
    JobConf configuration = new JobConf(false);
    settings.forEach((name, value) -> configuration.set((String) name, (String) value));
    configuration.set("mapreduce.framework.name", "local");
    configuration.set("mapreduce.cluster.local.dir", new File(folder, "job/local").getPath());
    configuration.set(
        "mapreduce.jobtracker.staging.root.dir", new File(folder, "job/staging").getPath());
    configuration.set(
        "mapreduce.job.reduce.shuffle.consumer.plugin.class", InPlaceShuffle.class.getName());
    configuration.setClass("fs.file.impl", ForklessFileSystem.class, FileSystem.class);
    return configuration;
  }

  private void run(JobConf configuration)
      throws IOException, InterruptedException, ClassNotFoundException {
    try (Job job = Job.getInstance(configuration)) {
      job.submit();
      long reported = System.nanoTime();
      while (!job.isComplete()) {
        Thread.sleep(2);
        if (System.nanoTime() - reported > REPORT_EVERY_NANOS) {
          float reducing = job.getNumReduceTasks() == 0 ? job.mapProgress() : job.reduceProgress();
          send(new Report((job.mapProgress() + reducing) / 2, null, null));
          reported = System.nanoTime();
        }
      }
      if (job.getJobState() == JobStatus.State.SUCCEEDED) {
        send(new Report(1, Report.plain(job.getCounters()), null));
      } else {
        Throwable logged = failures.poll(5, TimeUnit.SECONDS);
        fail(logged != null ? logged : new IOException("The job ended as " + job.getJobState()));
      }
    }
  }

  private void fail(Throwable failure) throws IOException {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    send(new Report(0, null, trace.toString()));
  }

  private void send(Report report) throws IOException {
    reports.writeObject(report);
    reports.reset();
    reports.flush();
  }

  private void watchLog() {
    Logger.getLogger("").setLevel(Level.SEVERE);
    RUNNER_LOG.setLevel(Level.WARNING);
    RUNNER_LOG.setUseParentHandlers(false);
    RUNNER_LOG.addHandler(
        new Handler() {
          @Override
          public void publish(LogRecord record) {
            if (record.getThrown() != null) {
              failures.add(record.getThrown());
            }
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        });
  }
}
