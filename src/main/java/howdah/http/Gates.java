package howdah.http;

import howdah.settings.Settings;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Every request that can take much memory passes one of these, which is what bounds the heap. Reads
 * from HDFS have gates of their own, so that they cannot hold up reads from PostgreSQL.
 */
@Singleton
public class Gates {
  /**
   * Work on a row at the limit takes about 130 MB of the heap, so whatever meets a long row holds
   * this: a conversion, a load, a page or an export.
   */
  public static final Semaphore LONG_ROWS = new Semaphore(1, true);

  public final Gate uploads;
  final Gate submissions;
  final Gate largeSubmissions;
  public final Gate lists;

  /** For reading or changing one dataset or job. */
  public final Gate descriptions;

  public final Gate storedPages;
  public final Gate storedExports;
  public final Gate hdfsPages;
  public final Gate hdfsExports;

  /** In place of the four above, for a table with long rows. */
  public final Gate longRows = new Gate("reads of very long rows", 1, LONG_ROWS);

  /** For following a large job, each of whose events is held until the client has taken it. */
  public final Gate largeEvents;

  Gates(Settings settings) {
    Settings.Capacity capacity = settings.capacity();
    uploads = new Gate("uploads", capacity.uploads());
    submissions = new Gate("submissions", capacity.pages());
    largeSubmissions = new Gate("large submissions", capacity.pages());
    largeEvents = new Gate("streams of large events", capacity.pages());
    lists = new Gate("lists", capacity.pages());
    descriptions = new Gate("reads of datasets and jobs", capacity.pages());
    storedPages = new Gate("reads of rows", capacity.pages());
    storedExports = new Gate("exports", capacity.exports());
    hdfsPages = new Gate("reads of rows", capacity.pages());
    hdfsExports = new Gate("exports and downloads", capacity.exports());
  }

  /**
   * Reads a description to choose a gate, and again once through it. A description can be large, so
   * it is not held while the request waits.
   */
  public <D, T> Uni<T> serve(
      RoutingContext request, Supplier<D> read, Function<D, Gate> choose, Function<D, T> work) {
    return descriptions
        .pass(request, () -> choose.apply(read.get()))
        .chain(gate -> gate.serve(request, () -> work.apply(read.get())));
  }
}
