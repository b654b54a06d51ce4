package howdah.dataset;

import howdah.work.Lease;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.input.ProxyInputStream;

/** Shows how far a conversion has come, and ends it once it is no longer this replica's. */
final class Progress {
  private static final long EVERY_NANOS = 1_000_000_000;

  /** A reading may have to go through the files again, so it never seems done. */
  private static final double MOST = 0.99;

  private final Datasets datasets;
  private final Lease lease;
  private final long bytes;
  private final AtomicLong read = new AtomicLong();
  private long shownAt = System.nanoTime();

  Progress(Datasets datasets, Lease lease, long bytes) {
    this.datasets = datasets;
    this.lease = lease;
    this.bytes = bytes;
  }

  void check() {
    lease.check();
  }

  /** From now on, what is read of the files is the work. */
  void beginScan() {
    read.set(0);
  }

  InputStream counting(InputStream file) {
    return new ProxyInputStream(file) {
      @Override
      protected void afterRead(int count) {
        check();
        read.addAndGet(Math.max(count, 0));
      }
    };
  }

  /** For a scan in the service, which calls it as it writes. */
  void showBytesRead() {
    check();
    show((double) read.get() / (double) Math.max(1, bytes));
  }

  /** It never goes back. */
  synchronized void show(double fraction) {
    if (System.nanoTime() - shownAt > EVERY_NANOS) {
      shownAt = System.nanoTime();
      datasets.update(
          lease,
          row ->
              row.progress =
                  Math.max(row.progress, Math.min(MOST, Math.floor(100 * fraction) / 100)));
    }
  }
}
