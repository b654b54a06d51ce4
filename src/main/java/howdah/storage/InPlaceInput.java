package howdah.storage;

import howdah.format.scan.ColumnarScan;
import howdah.task.ColumnarSplit;
import howdah.task.Source;
import howdah.task.StoredSplits;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The files of a table that is read in place, less the partitions that a filter rules out. */
final class InPlaceInput implements StageInput {

  private final Supplier<Manifest> manifests;
  private final ColumnarScan scan;
  private final double shareRead;
  private long bytes;

  InPlaceInput(Supplier<Manifest> manifests, ColumnarScan scan) throws IOException {
    this.manifests = manifests;
    this.scan = scan;
    shareRead = scan.shareOfColumnsRead();
    forEach(
        entry ->
            bytes +=
                TableReaders.OPENING_BYTES
                    + entry.groups().stream().mapToLong(this::weightOf).sum());
  }

  private long weightOf(ManifestEntry.RowGroup group) {
    return (long) (shareRead * (double) group.bytes());
  }

  /** Visits the files that are not ruled out, and returns the number of rows in the others. */
  private long forEach(IOConsumer<ManifestEntry> visitor) throws IOException {
    long ruledOut = 0;
    try (Manifest manifest = manifests.get()) {
      for (ManifestEntry entry = manifest.next(); entry != null; entry = manifest.next()) {
        if (scan.rulesOutPartition(entry.groups(0, 0))) {
          ruledOut += entry.rows();
        } else {
          manifest.checkGrant(entry);
          visitor.accept(entry);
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
                  splits.add(new ColumnarSplit(scan, stretches, weight, ruledOut)));
      division.finish(forEach(division::add));
      return splits.source();
    }
  }
}
