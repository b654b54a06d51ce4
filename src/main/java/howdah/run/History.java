package howdah.run;

import static java.util.Objects.requireNonNullElse;

import howdah.mapreduce.local.Report;
import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;

/**
 * The record that an application's master writes before it unregisters. It has the counters and the
 * tasks' exceptions, neither of which the ResourceManager knows.
 */
record History(JobHistoryParser.JobInfo job) {
  static final String FOLDER = "history";

  record FailedTask(String error, String node, String container) {}

  static Optional<History> read(FileSystem files, Path folder) throws IOException {
    FileStatus[] records =
        requireNonNullElse(files.globStatus(new Path(folder, "*/*.jhist")), new FileStatus[0]);
    Optional<FileStatus> latest =
        Stream.of(records).max(Comparator.comparingLong(FileStatus::getModificationTime));
    if (latest.isEmpty()) {
      return Optional.empty();
    }
    JobHistoryParser parser = new JobHistoryParser(files, latest.get().getPath());
    History history = new History(parser.parse());
    if (parser.getParseException() != null) {
      throw parser.getParseException();
    }
    return Optional.of(history);
  }

  Optional<Outcome> success() {
    if (!"SUCCEEDED".equals(job.getJobStatus()) || job.getTotalCounters() == null) {
      return Optional.empty();
    }
    String retried =
        failedTask()
            .map(task -> Diagnosis.section("A task that failed and was run again", task.error()))
            .orElse("");
    return Optional.of(new Outcome.Finished(Report.plain(job.getTotalCounters()), retried));
  }

  /** The task attempt that failed last. */
  Optional<FailedTask> failedTask() {
    return job.getAllTasks().values().stream()
        .flatMap(task -> task.getAllTaskAttempts().values().stream())
        .filter(
            attempt ->
                "FAILED".equals(attempt.getTaskStatus())
                    && attempt.getError() != null
                    && !attempt.getError().isBlank())
        .max(Comparator.comparingLong(JobHistoryParser.TaskAttemptInfo::getFinishTime))
        .map(
            attempt ->
                new FailedTask(
                    attempt.getError(),
                    attempt.getHostname() + ":" + attempt.getHttpPort(),
                    String.valueOf(attempt.getContainerId())));
  }
}
