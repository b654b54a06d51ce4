package howdah.task.worker;

import howdah.task.Assignment;
import howdah.task.Host;
import howdah.task.Parallelism;
import howdah.task.PlanRunner;
import howdah.task.Workspace;
import java.io.File;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StorageStatistics;
import org.apache.hadoop.mapreduce.FileSystemCounter;

/**
 * A child of the service that stays warm, runs one {@link Assignment} at a time, and sends {@link
 * Report}s of it.
 */
public final class Worker implements Host {
  public static final int THREADS =
      Math.min(Parallelism.MOST_THREADS, Runtime.getRuntime().availableProcessors());

  private static final long REPORT_EVERY_NANOS = 250_000_000;

  private final ServiceLink service;
  private final Map<String, Map<String, Long>> counters = new TreeMap<>();
  private long reportedAt = System.nanoTime();

  private Worker(ServiceLink service) {
    this.service = service;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    ServiceLink service = ServiceLink.open(arguments);
    while (true) {
      Assignment assignment = (Assignment) service.take();
      service.send(new Worker(service).run(assignment));
    }
  }

  /** After a failure the service ends the worker, which clears away what the job left. */
  private Report run(Assignment assignment) throws InterruptedException {
    try {
      String scheme = assignment.folder().getFileSystem(configuration()).getUri().getScheme();
      StorageStatistics traffic = FileSystem.getGlobalStorageStatistics().get(scheme);
      traffic.reset();
      new PlanRunner(new Workspace(assignment, this)).run();
      String prefix = scheme.toUpperCase(Locale.ROOT) + "_";
      count(
          FileSystemCounter.class.getName(),
          prefix + FileSystemCounter.BYTES_READ,
          traffic.getLong("bytesRead"));
      count(
          FileSystemCounter.class.getName(),
          prefix + FileSystemCounter.BYTES_WRITTEN,
          traffic.getLong("bytesWritten"));
      return new Report(1, counters, null);
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError failure) {
      return Report.of(failure);
    }
  }

  @Override
  public Configuration configuration() {
    return service.configuration;
  }

  @Override
  public File newFile() throws IOException {
    return File.createTempFile("spill", "", service.folder);
  }

  @Override
  public Path temporaryPathOf(Path part) {
    return part.suffix(".draft");
  }

  @Override
  public void count(String group, String name, long amount) {
    Report.add(counters, group, name, amount);
  }

  @Override
  public void report(float progress) {
    if (System.nanoTime() - reportedAt > REPORT_EVERY_NANOS) {
      reportedAt = System.nanoTime();
      service.send(new Report(progress, null, null));
    }
  }
}
