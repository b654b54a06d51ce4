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
}
