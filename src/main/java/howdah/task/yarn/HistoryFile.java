package howdah.task.yarn;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.jobhistory.EventReader;
import org.apache.hadoop.mapreduce.jobhistory.HistoryEvent;
import org.apache.hadoop.mapreduce.jobhistory.JobFinishedEvent;
import org.apache.hadoop.mapreduce.jobhistory.MapAttemptFinishedEvent;
import org.apache.hadoop.mapreduce.jobhistory.ReduceAttemptFinishedEvent;
import org.apache.hadoop.mapreduce.jobhistory.TaskAttemptStartedEvent;
import org.apache.hadoop.mapreduce.jobhistory.TaskAttemptUnsuccessfulCompletionEvent;
import org.jspecify.annotations.Nullable;

/**
 * The record that an application's master writes before it unregisters. It has the counters and the
 * tasks' exceptions, neither of which the ResourceManager knows. It is read an event at a time,
 * since a job may have more tasks than a heap has room for.
 */
public final class HistoryFile {
  /** A task attempt that failed, and where it ran. */
  public static final class FailedTask {
    public final String error;
    public final String node;
    public final String container;

    private FailedTask(
        TaskAttemptUnsuccessfulCompletionEvent failure, @Nullable TaskAttemptStartedEvent start) {
      error = failure.getError();
      node = failure.getHostname() + ":" + (start == null ? -1 : start.getHttpPort());
      container = String.valueOf(start == null ? null : start.getContainerId());
    }
  }

  private @Nullable Counters counters;
  private @Nullable FailedTask failedTask;

  private HistoryFile() {}

  /** Reads the application's history from {@code folder}. Of several masters, the latest wins. */
  public static Optional<HistoryFile> read(FileSystem files, Path folder, String applicationId)
      throws IOException {
    FileStatus[] records =
        files.globStatus(
            new Path(folder, "*/" + applicationId.replaceFirst("application", "job") + "-*.jhist"));
    if (records == null || records.length == 0) {
      return Optional.empty();
    }
    Path latest =
        Collections.max(
                Arrays.asList(records), Comparator.comparingLong(FileStatus::getModificationTime))
            .getPath();
    HistoryFile history = new HistoryFile();
    try (EventReader events = new EventReader(files, latest)) {
      history.readAll(events);
    }
    return Optional.of(history);
  }

  private void readAll(EventReader events) throws IOException {
    Map<TaskAttemptID, TaskAttemptStartedEvent> running = new HashMap<>();
    for (HistoryEvent event = events.getNextEvent(); event != null; event = events.getNextEvent()) {
      if (event instanceof TaskAttemptStartedEvent) {
        TaskAttemptStartedEvent start = (TaskAttemptStartedEvent) event;
        running.put(start.getTaskAttemptId(), start);
      } else if (event instanceof MapAttemptFinishedEvent) {
        running.remove(((MapAttemptFinishedEvent) event).getAttemptId());
      } else if (event instanceof ReduceAttemptFinishedEvent) {
        running.remove(((ReduceAttemptFinishedEvent) event).getAttemptId());
      } else if (event instanceof TaskAttemptUnsuccessfulCompletionEvent) {
        TaskAttemptUnsuccessfulCompletionEvent end = (TaskAttemptUnsuccessfulCompletionEvent) event;
        TaskAttemptStartedEvent start = running.remove(end.getTaskAttemptId());
        if ("FAILED".equals(end.getTaskStatus()) && !end.getError().trim().isEmpty()) {
          failedTask = new FailedTask(end, start);
        }
      } else if (event instanceof JobFinishedEvent) {
        counters = ((JobFinishedEvent) event).getTotalCounters();
      }
    }
  }

  /** Present if the job succeeded. */
  public Optional<Counters> counters() {
    return Optional.ofNullable(counters);
  }

  /** The task attempt that failed last. */
  public Optional<FailedTask> failedTask() {
    return Optional.ofNullable(failedTask);
  }
}
