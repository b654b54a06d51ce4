package howdah.run;

import static java.util.stream.Collectors.joining;

import howdah.engine.expression.InvalidValueException;
import howdah.engine.value.RowTooLongException;
import howdah.engine.value.TooMuchDataException;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.format.file.FileException;
import howdah.format.parquet.UnwritableValueException;
import howdah.hadoop.Hdfs;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the real cause in what a task or an application left behind. */
public final class Diagnosis {
  private static final int LONGEST_CAUSE = 600;
  private static final int LONGEST_LOG = 16 << 10;
  private static final String CAUSED_BY = "Caused by: ";

  /** The exceptions whose messages tasks write for the user. */
  private static final Pattern EXPLAINED =
      Pattern.compile(
          Stream.of(
                  FileException.class,
                  InvalidValueException.class,
                  RowTooLongException.class,
                  TooMuchDataException.class,
                  UnwritableValueException.class)
              .map(Class::getSimpleName)
              .collect(joining("|", "\\.(", "): (.*)")));

  private static final Map<String, ErrorCode> CODES =
      Map.of(
          InvalidValueException.class.getSimpleName(),
          ErrorCode.TASK_FAILED,
          UnwritableValueException.class.getSimpleName(),
          ErrorCode.UNWRITABLE_VALUE);

  /** What a lost node, a restarted daemon or a killed process looks like. */
  private static final Pattern CLUSTER_FAULT =
      Pattern.compile(
          Hdfs.OUTAGE.pattern()
              + "|ShuffleError|Exit code is 1(37|43)|exit code 1(37|43)|unusable node|\\*lost\\* node");

  private Diagnosis() {}

  static Outcome ofWorker(String trace) {
    return ofTask(trace, section("The task's error", trace));
  }

  /** Classifies a task's failure from {@code trace}: a stack trace or a container's diagnostics. */
  static Outcome ofTask(String trace, String log) {
    String cause = cause(trace);
    // This comes first because its message quotes the user's data, which may look like anything.
    Matcher explained = EXPLAINED.matcher(trace);
    boolean isExplained = explained.find();
    if (isExplained && explained.group(1).equals(FileException.class.getSimpleName())) {
      String[] parts = explained.group(2).split(" ", 2);
      return new Outcome.Failed(Failures.ofFile(parts[0], parts[1]), false, log);
    } else if (isExplained) {
      ErrorCode code = CODES.getOrDefault(explained.group(1), ErrorCode.LIMIT_EXCEEDED);
      return new Outcome.Failed(
          Failure.of(code, explained.group(2)),
          explained.group(2).startsWith(Allowances.OUTGREW_WORKER),
          log);
    } else if (trace.contains("QuotaExceededException")
        || trace.contains("MaxDirectoryItemsExceededException")) {
      return failed(
          ErrorCode.OUT_OF_SPACE,
          "HDFS has no room for the result: Howdah's folder, or the output's, has used up its quota or has too many entries.",
          log);
    } else if (CLUSTER_FAULT.matcher(trace).find() && !trace.contains("memory limit")) {
      return new Outcome.Lost(cause, log);
    }
    return new Outcome.Failed(
        Failure.of(ErrorCode.TASK_FAILED, "A task failed: " + cause), true, log);
  }

  public static Outcome failed(ErrorCode code, String detail, String log) {
    return new Outcome.Failed(Failure.of(code, detail), false, log);
  }

  /** The innermost exception, or else the opening lines, without stack frames. */
  public static String cause(String trace) {
    int innermost = trace.lastIndexOf(CAUSED_BY);
    String text =
        trace
            .substring(innermost < 0 ? 0 : innermost + CAUSED_BY.length())
            .lines()
            .takeWhile(line -> !line.matches("\\s+at .*"))
            .filter(line -> !line.isBlank())
            .limit(3)
            .map(String::strip)
            .collect(joining(" "));
    return text.length() > LONGEST_CAUSE ? text.substring(0, LONGEST_CAUSE) + "…" : text;
  }

  /** A titled part of a job's log, or nothing if the text is blank. */
  static String section(String title, String text) {
    return text.isBlank()
        ? ""
        : "--- "
            + title
            + "\n"
            + StringUtils.abbreviateMiddle(text.strip(), "\n…\n", LONGEST_LOG)
            + "\n";
  }
}
