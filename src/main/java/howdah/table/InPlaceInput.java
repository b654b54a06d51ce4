package howdah.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.mapreduce.columnar.Chunk;
import howdah.mapreduce.columnar.ColumnarPortion;
import howdah.mapreduce.columnar.ColumnarScan;
import howdah.mapreduce.task.Source;
import howdah.mapreduce.task.StoredPortions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The files of a table in place whose partitions a pass's filter leaves open. */
final class InPlaceInput implements StageInput {
  /** So that no task's list of files grows with the table. */
  private static final int MOST_CHUNKS_IN_A_PORTION = 2000;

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
        if (reading.rulesOutPartition(entry.partition().getBytes(UTF_8))) {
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
  public Source divide(long splitBytes, FileSystem files, Path file) throws IOException {
    try (StoredPortions.Writer portions = new StoredPortions.Writer(files, file)) {
      Division division = new Division(portions, splitBytes);
      division.flush(forEach(division::add));
      return portions.source();
    }
  }

  private final class Division {

    private final StoredPortions.Writer portions;
    private final long splitBytes;
    private final List<Chunk> chunks = new ArrayList<>();
    private long weight;

    Division(StoredPortions.Writer portions, long splitBytes) {
      this.portions = portions;
      this.splitBytes = splitBytes;
    }

    /** A row group goes to the portion that would hold its middle. */
    void add(ManifestEntry entry) throws IOException {
      int first = 0;
      for (int group = 0; group < entry.groups().size(); group++) {
        long more =
            weightOf(entry.groups().get(group)) + (group == 0 ? TableReaders.OPENING_BYTES : 0);
        if (weight > 0
            && (weight + more / 2 > splitBytes || chunks.size() == MOST_CHUNKS_IN_A_PORTION)) {
          addChunk(entry, first, group);
          flush(0);
          first = group;
        }
        weight += more;
      }
      addChunk(entry, first, entry.groups().size());
    }

    private void addChunk(ManifestEntry entry, int first, int end) {
      if (end > first) {
        chunks.add(entry.chunk(first, end));
      }
    }

    void flush(long ruledOut) throws IOException {
      portions.add(new ColumnarPortion(reading, chunks, weight, ruledOut));
      chunks.clear();
      weight = 0;
    }
  }
}
