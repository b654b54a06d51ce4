package howdah.storage;

import howdah.format.scan.ColumnarScan;
import howdah.task.ColumnarSplit;
import howdah.task.Source;
import howdah.task.StoredSplits;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The files of a table in place whose partitions a pass's filter leaves open. */
final class InPlaceInput implements StageInput {
  private interface Visitor {
    void visit(ManifestEntry entry) throws IOException;
  }

  private final Supplier<Manifest> manifests;
  private final ColumnarScan reading;
  private final double shareRead;
  private long bytes;

  InPlaceInput(Supplier<Manifest> manifests, ColumnarScan reading) throws IOException {
    this.manifests = manifests;
    this.reading = reading;
    shareRead = reading.shareOfColumnsRead();
    forEach(
        entry ->
            bytes +=
                TableReaders.OPENING_BYTES
                    + entry.groups().stream().mapToLong(this::weightOf).sum());
  }

  private long weightOf(ManifestEntry.RowGroup group) {
    return (long) (shareRead * (double) group.bytes());
  }

  /** Returns the rows of the files that it passed over. */
  private long forEach(Visitor visitor) throws IOException {
    long ruledOut = 0;
    try (Manifest manifest = manifests.get()) {
      for (ManifestEntry entry = manifest.next(); entry != null; entry = manifest.next()) {
        if (reading.rulesOutPartition(entry.groups(0, 0))) {
          ruledOut += entry.rows();
        } else {
          manifest.checkGrant(entry);
          visitor.visit(entry);
        }
      }
    }
    return ruledOut;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public void checkUnchanged(FileSystem files) throws IOException {
    try (UnchangedFiles check = new UnchangedFiles(files)) {
      forEach(entry -> check.add(entry.file()));
      check.finish();
    }
  }

  @Override
  public Source divide(long splitBytes, FileSystem files, Path file) throws IOException {
    try (StoredSplits.Writer splits = new StoredSplits.Writer(files, file)) {
      Division division =
          new Division(
              splitBytes,
              this::weightOf,
              (stretches, weight, ruledOut) ->
                  splits.add(new ColumnarSplit(reading, stretches, weight, ruledOut)));
      division.finish(forEach(division::add));
      return splits.source();
    }
  }
}
