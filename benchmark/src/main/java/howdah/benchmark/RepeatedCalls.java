package howdah.benchmark;

import java.util.Locale;
import java.util.stream.Stream;

/** What one small call costs, when it is made hundreds of times. */
record RepeatedCalls(Cluster cluster, Howdah howdah) {
  void paging() throws Exception {
    howdah.upload(Data.keys(1_000_000));
    howdah.submitAndFetch("select", "auto", "{}");
    String results = "jobs/" + howdah.job() + "/results?";
    String cursor = howdah.get(results + "limit=9900").get("nextCursor").asText();
    for (int page = 1; page < 100; page++) {
      cursor = howdah.get(results + "limit=10000&cursor=" + cursor).get("nextCursor").asText();
    }
    String lastPage = results + "cursor=" + cursor;
    Report.check(howdah.get(lastPage).get("nextCursor").isNull(), "that is not the last page");
    double first = 0;
    double last = 0;
    // The first round only warms the service.
    for (int round = 0; round < 2; round++) {
      first = Run.median(301, () -> Run.of(Stream::empty, () -> howdah.get(results))).seconds();
      last = Run.median(301, () -> Run.of(Stream::empty, () -> howdah.get(lastPage))).seconds();
    }
    System.out.printf(
        Locale.ROOT,
        "%nPages of 100 from a million rows: the first %.1f ms, the last %.1f ms, or %s.%n",
        1000 * first,
        1000 * last,
        Report.times(last / first));
  }

  void endurance() throws Exception {
    Report.table(
        "2,000 small jobs in a row on the local engine",
        "Jobs",
        "Time for each",
        "Peak memory of the worker",
        "Threads in the service");
    howdah.upload(Data.words(1000));
    for (int done = 0; done < 2000; done += 500) {
      Run run =
          Run.of(
              () -> cluster.processes("local.Worker"),
              () -> {
                for (int i = 0; i < 500; i++) {
                  howdah.submitAndFetch("word-count", "auto", "{}");
                }
              });
      Report.row(
          (done + 1) + " to " + (done + 500),
          Math.round(1000 * run.seconds() / 500) + " ms",
          Report.memory(run),
          (long) howdah.metric("jvm_threads_live_threads"));
    }
  }
}
