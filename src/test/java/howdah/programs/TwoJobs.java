package howdah.programs;

import org.apache.hadoop.mapreduce.Job;

/**
 * Counts the lines, and then those counts, by way of a relative path. It reads the first job's
 * counters.
 */
public final class TwoJobs {
  private TwoJobs() {}

  public static void main(String[] arguments) throws Exception {
    Job first = CountLines.job(arguments[0], "between");
    // Howdah must find the application whatever its tags are.
    first.getConfiguration().set("mapreduce.job.tags", "their-own");
    first.waitForCompletion(false);
    System.out.println(
        "The first job saw " + first.getCounters().findCounter("Own", "LINES").getValue());
    System.exit(CountLines.job("between", arguments[1]).waitForCompletion(false) ? 0 : 1);
  }
}
