package howdah.dataset;

import howdah.format.columnar.ReaderMemory;
import howdah.format.file.OpenFile;
import howdah.format.scan.ColumnarFormat;
import howdah.format.scan.Footer;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadingMemory;
import java.io.IOException;
import java.util.concurrent.Semaphore;

/** Reads the footers of one dataset's files. Several threads may use it at once. */
final class FooterReader {
  private static final int MOST_GROUPS = 100_000;

  private final ReadLimits limits;

  /** A permit for each byte of the footers being parsed, so that all share one footer's limit. */
  private final Semaphore memory = new Semaphore(ReaderMemory.MOST_FOOTER_MEMORY, true);

  FooterReader(ReadLimits limits) {
    this.limits = limits;
  }

  Footer read(ColumnarFormat format, OpenFile opened) throws IOException {
    int[] held = {0};
    try {
      Footer footer =
          Footer.read(
              format,
              opened,
              new ReaderMemory(
                  limits.lineBytes(),
                  needed -> {
                    memory.acquireUninterruptibly((int) needed - held[0]);
                    held[0] = (int) needed;
                    limits
                        .memory()
                        .expect(
                            ReadingMemory.Use.INDEX,
                            ReaderMemory.MOST_FOOTER_MEMORY - memory.availablePermits());
                  }));
      if (footer.rows.length > MOST_GROUPS) {
        throw opened.file().overLimit("is over the limit of " + MOST_GROUPS + " row groups.");
      }
      return footer;
    } finally {
      memory.release(held[0]);
    }
  }
}
