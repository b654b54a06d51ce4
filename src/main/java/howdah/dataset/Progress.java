package howdah.dataset;

import howdah.work.Lease;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.input.ProxyInputStream;

/** Records a conversion's progress, and ends the conversion once its lease is lost. */
final class Progress {
  private static final long EVERY_NANOS = 1_000_000_000;

  /** The files may have to be scanned again, so progress never shows as complete. */
  private static final double MOST_SHOWN = 0.99;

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

  /** Starts counting the bytes read from zero, for a new scan of the files. */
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

  /** Shows the share of the bytes read so far. A scan in the service calls it as it writes. */
  void showBytesRead() {
    check();
    show((double) read.get() / (double) Math.max(1, bytes));
  }

  /** Stores the progress, at most once a second. The stored value never decreases. */
  synchronized void show(double fraction) {
    if (System.nanoTime() - shownAt > EVERY_NANOS) {
      shownAt = System.nanoTime();
      datasets.update(
          lease,
          row ->
              row.progress =
                  Math.max(row.progress, Math.min(MOST_SHOWN, Math.floor(100 * fraction) / 100)));
    }
  }
}
