package howdah.task.yarn;

import howdah.task.Assignment;
import howdah.task.Host;
import howdah.task.Workspace;
import java.io.File;
import java.io.IOException;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The disk, counters and progress of one attempt at one of Hadoop's tasks. */
final class Container implements Host {
  private final TaskAttemptContext context;
  private final Consumer<Float> progress;

  interface Work {
    void run(Workspace workspace) throws IOException, InterruptedException;
  }

  private Container(TaskAttemptContext context, Consumer<Float> progress) {
    this.context = context;
    this.progress = progress;
  }

  /**
   * Runs {@code work}, and turns an {@link Error} into an exception, which reaches the job's
   * history. Hadoop would end the JVM, in uber mode the master's, and only log the cause.
   */
  static void run(TaskAttemptContext context, Consumer<Float> progress, Work work)
      throws IOException, InterruptedException {
    Assignment assignment = HadoopJob.assignmentOf(context.getConfiguration());
    try {
      work.run(new Workspace(assignment, new Container(context, progress)));
    } catch (VirtualMachineError | LinkageError e) {
      throw new IOException("The task could not go on", e);
    }
  }

  @Override
  public Configuration configuration() {
    return context.getConfiguration();
  }

  @Override
  public File newFile() throws IOException {
    String name = context.getTaskAttemptID() + "-" + UUID.randomUUID();
    LocalDirAllocator disks = new LocalDirAllocator(MRConfig.LOCAL_DIR);
    return new File(disks.getLocalPathForWrite(name, configuration()).toUri().getPath());
  }

  @Override
  public Path temporaryPathOf(Path part) {
    return HadoopJob.temporary(part.getParent(), context.getTaskAttemptID() + "-" + part.getName());
  }

  @Override
  public void count(String group, String name, long amount) {
    context.getCounter(group, name).increment(amount);
  }

  @Override
  public void report(float fraction) {
    progress.accept(fraction);
    context.progress();
  }
}
