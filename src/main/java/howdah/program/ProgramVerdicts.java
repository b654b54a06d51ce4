package howdah.program;

import howdah.error.ErrorCode;
import howdah.error.Messages;
import howdah.hadoop.Hdfs;
import howdah.run.Application;
import howdah.run.ContainerLogs;
import howdah.run.Diagnosis;
import howdah.run.Outcome;
import howdah.task.worker.Report;
import howdah.task.yarn.HistoryFile;
import howdah.text.Text;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Judges how a program ended. Many drivers ignore their jobs' failures, so YARN is asked too. */
@Singleton
class ProgramVerdicts {
  /** The statuses of a process that was ended by SIGKILL or SIGTERM. */
  private static final Set<Integer> KILLED = Set.of(137, 143);

  private static final String UNCAUGHT = "Exception in thread \"main\" ";
  private static final Pattern ROUTINE =
      Pattern.compile(
          "\\s*|\\s+at .*|\\s+\\.\\.\\. \\d+ more|\\S+ (\\S+ )?(INFO|WARN) .*|Picked up JAVA_TOOL_OPTIONS.*");
  private static final int LINES_SHOWN = 3;

  /**
   * @param printed the end of what the driver printed
   * @param applications the attempt's applications as last seen, of which some may still be running
   * @param forgotten whether the ResourceManager has lost an application that was running
   */
  record Ending(int status, String printed, List<Application> applications, boolean forgotten) {}

  private final Hdfs hdfs;
  private final ContainerLogs logs;

  ProgramVerdicts(Hdfs hdfs, ContainerLogs logs) {
    this.hdfs = hdfs;
    this.logs = logs;
  }

  /** Empty if the program has succeeded. */
  Optional<Outcome> failureOf(Ending ending, ProgramFolders folders) {
    Optional<Application> failed =
        ending.applications().stream().filter(Application::hasFailed).findFirst();
    if (KILLED.contains(ending.status())) {
      return Optional.of(new Outcome.Lost("its driver was killed", ""));
    } else if (ending.forgotten()) {
      return Optional.of(
          new Outcome.Lost("the ResourceManager forgot one of its applications", ""));
    } else if (failed.isPresent()) {
      return Optional.of(ofApplication(failed.get(), folders));
    } else if (ending.status() != 0) {
      return failure(
          "The program exited with status " + ending.status() + ". " + causeIn(ending.printed()));
    } else if (!hdfs.call(files -> files.exists(folders.output()))) {
      return failure(
          "The program exited with status 0, but wrote nothing to {output}. "
              + causeIn(ending.printed()));
    } else if (hdfs.call(
        files -> files.exists(new Path(folders.output(), FileOutputCommitter.PENDING_DIR_NAME)))) {
      return failure("The program exited with status 0, but its output was not committed.");
    }
    return Optional.empty();
  }

  private static Optional<Outcome> failure(String detail) {
    return Optional.of(
        Diagnosis.failed(ErrorCode.PROGRAM_FAILED, Text.storable(detail.strip()), ""));
  }

  private Outcome ofApplication(Application application, ProgramFolders folders) {
    Optional<HistoryFile> history = historyOf(application, folders);
    boolean killed = application.status().finalStatus().equals("KILLED");
    String trace =
        history
            .filter(any -> !killed)
            .flatMap(HistoryFile::failedTask)
            .map(task -> task.error)
            .orElse(application.diagnostics());
    return Diagnosis.failed(
        ErrorCode.PROGRAM_FAILED,
        Text.storable(
            "The program's job %s (%s) %s: %s"
                .formatted(
                    Messages.quote(application.name()),
                    application.id(),
                    killed ? "was killed" : "failed",
                    Diagnosis.cause(trace))),
        logs.ofFailure(application, history));
  }

  /** An exception that ended the driver, or else its last lines that are not routine. */
  private static String causeIn(String printed) {
    int uncaught = printed.lastIndexOf(UNCAUGHT);
    if (uncaught >= 0) {
      return Diagnosis.cause(printed.substring(uncaught + UNCAUGHT.length()));
    }
    List<String> lines =
        printed
            .lines()
            .filter(line -> !line.startsWith("\t") && !ROUTINE.matcher(line).matches())
            .toList();
    String last =
        String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()));
    return last.isEmpty() ? "" : "It last printed: " + Diagnosis.cause(last);
  }

  /** The counters of all the attempt's applications, added up by group and name. */
  Map<String, Map<String, Long>> countersOf(Ending ending, ProgramFolders folders) {
    Map<String, Map<String, Long>> total = new TreeMap<>();
    for (Application application : ending.applications()) {
      historyOf(application, folders)
          .flatMap(HistoryFile::counters)
          .map(Report::plain)
          .orElse(Map.of())
          .forEach(
              (group, values) ->
                  values.forEach(
                      (name, value) ->
                          total
                              .computeIfAbsent(group, first -> new TreeMap<>())
                              .merge(name, value, Long::sum)));
    }
    return total;
  }

  private Optional<HistoryFile> historyOf(Application application, ProgramFolders folders) {
    return hdfs.call(files -> HistoryFile.read(files, folders.history(), application.id()));
  }
}
